"""Replaces the KiCad project with a newly drawn one."""

import shutil
import tempfile
from pathlib import Path

from simon_hardware import eeschema, fingerprint, paths
from simon_hardware.draft import board, library, schematic, settings
from simon_hardware.errors import HardwareError


def redraw(force: bool) -> None:
    if not force and fingerprint.of_project() != paths.DRAWN.read_text():
        raise HardwareError(
            "The KiCad project has been edited since it was drawn, and a redraw would discard the"
            " edits. Use `hardware/make build` to keep them, or add --force."
        )
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder) / "kicad"
        project.mkdir()
        for module in (library, settings, schematic):
            module.write(project)
        scratch = shutil.copytree(project, Path(folder) / "scratch")
        board.write(project, eeschema.export_netlist(scratch))
        litter = shutil.ignore_patterns("*.kicad_prl", "fp-info-cache")
        shutil.copytree(project, paths.KICAD, ignore=litter, dirs_exist_ok=True)
    paths.DRAWN.write_text(fingerprint.of_project())
