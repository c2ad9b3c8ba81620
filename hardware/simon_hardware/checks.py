"""The checks, and for each tool a broken input that it must reject."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from simon_hardware import board_file, eeschema, outputs, paths, pcb
from simon_hardware.simulation import report
from simon_hardware.workspace import project_copy

Checker = Callable[[Path], list[str]]


def run_all(made: outputs.Outputs) -> Iterator[tuple[str, list[str]]]:
    """Each check's name and problems."""
    yield "The outputs are current", outputs.stale(made)
    board = board_file.load(paths.board())
    yield "The board matches the schematic", board_file.disagreements(board, made.parts)
    with project_copy() as project:
        yield "ERC", eeschema.erc(project)
        yield "DRC", pcb.drc(project)
    yield (
        f"{len(made.simulated)} simulated figures keep their limits",
        report.failures(made.simulated),
    )

    yield (
        "ERC rejects a schematic with no wires",
        _overlooked(eeschema.erc, "pin_not_connected", paths.schematic, r"\(wire ", "(polyline "),
    )
    yield (
        "DRC rejects a board with no vias",
        _overlooked(pcb.drc, "unconnected_items", paths.board, r"\n  \(via .*", ""),
    )
    yield (
        "DRC rejects the board under a 1 mm clearance rule",
        _overlooked(pcb.drc, "clearance", paths.settings, r'"clearance": [\d.]+', '"clearance": 1'),
    )
    yield (
        "Each simulated figure fails on a faulty circuit",
        [f"No fault breaks: {name}" for name in report.unbreakable(made.parts)],
    )


def _overlooked(
    checker: Checker, kind: str, file: Callable[[Path], Path], pattern: str, damage: str
) -> list[str]:
    """Damages a copy of the file, and complains unless the checker reports that `kind`."""
    with project_copy() as project:
        text = file(project).read_text(encoding="utf-8")
        file(project).write_text(re.sub(pattern, damage, text), encoding="utf-8")
        caught = any(violation.startswith(f"[{kind}]") for violation in checker(project))
    return [] if caught else [f"It reported no {kind}."]
