"""The files that are made from the design, and whether they are current."""

import hashlib
import zipfile
from dataclasses import dataclass
from pathlib import Path

from simon_hardware import jlcpcb, netlist, paths, shopping, tables
from simon_hardware.board import Board
from simon_hardware.breadboard import picture, steps
from simon_hardware.breadboard.layouts import ARCADE, BREADBOARD
from simon_hardware.case import printer
from simon_hardware.case.toy import Model
from simon_hardware.pictures.board import render


def texts(parts: netlist.Netlist, board: Board) -> dict[Path, str]:
    """Those that need neither KiCad, nor ngspice, nor a slicer."""
    lists = {"breadboard": shopping.of_build(BREADBOARD), "board": shopping.of_board(parts, board)}
    files = {
        paths.NETLIST: netlist.to_json(parts),
        paths.BOM: shopping.bom_csv(parts),
        paths.ASSEMBLY_BOM: jlcpcb.bom_csv(parts, board),
        paths.ASSEMBLY_PLACEMENT: jlcpcb.placement_csv(parts, board),
        paths.SHOPPING_GUIDE: tables.filled(paths.SHOPPING_GUIDE, lists),
        paths.BUILT_FROM: _checksum(paths.SCHEMATIC) + _checksum(paths.BOARD),
    }
    for build, sections in ((ARCADE, {"parts": shopping.of_build(ARCADE)}), (BREADBOARD, {})):
        for stage in build.views:
            sections[stage] = steps.section(build, stage)
            files[paths.PICTURES / f"{build.name}-{stage}.svg"] = picture.svg(build, stage)
        guide = paths.HARDWARE / f"{build.name}.md"
        files[guide] = tables.filled(guide, sections)
    return files


def _checksum(file: Path) -> str:
    """In the format of sha256sum. The file is read as text, since git may change its line ends."""
    digest = hashlib.sha256(file.read_text(encoding="utf-8").encode()).hexdigest()
    return f"{digest}  {file.name}\n"


@dataclass(frozen=True)
class Outputs:
    texts: dict[Path, str]
    gerbers: dict[str, str]
    toy: Model

    def write(self) -> None:
        for path, text in self.texts.items():
            path.write_text(text, encoding="utf-8")
        with zipfile.ZipFile(paths.GERBERS, "w") as archive:
            for name, text in self.gerbers.items():
                entry = zipfile.ZipInfo(name)  # undated, so that the same board gives the same zip
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
        for side, name in (("F", "board-top.png"), ("B", "board-bottom.png")):
            render(self.gerbers, self.toy.plan.board, side, paths.PICTURES / name)
        # Renders take many minutes. They come first, so that current STLs mean current pictures.
        if printer.stale(self.toy.plates, paths.CASE):
            from simon_hardware.pictures import case

            case.write(self.toy)
            printer.write(self.toy.plates, paths.CASE)

    def stale(self) -> list[str]:
        found = printer.stale(self.toy.plates, paths.CASE)
        for path, text in self.texts.items():
            if not path.exists() or path.read_text(encoding="utf-8") != text:
                found.append(path)
        if not paths.GERBERS.exists() or _unzipped(paths.GERBERS) != self.gerbers:
            found.append(paths.GERBERS)
        return [f"{path.name} is out of date: run hardware/make build" for path in found]


def _unzipped(path: Path) -> dict[str, str]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}
