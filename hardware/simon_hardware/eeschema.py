"""KiCad's schematic editor, worked through KiAuto. Each call leaves files in `project`."""

import re
from pathlib import Path

from simon_hardware import netlist, paths
from simon_hardware.errors import HardwareError
from simon_hardware.programs import run


def _eeschema(project: Path, *arguments: str) -> None:
    run("eeschema_do", "--time_out_scale", "3", *arguments, paths.schematic(project), project)


def export_netlist(project: Path) -> netlist.Netlist:
    _eeschema(project, "netlist")
    return netlist.from_kicad((project / f"{paths.NAME}.net").read_text(encoding="utf-8"))


def export_pdf(project: Path) -> bytes:
    """With its date blanked, so that an unchanged schematic gives an unchanged file."""
    _eeschema(project, "export", "--file_format", "pdf")
    pdf = (project / f"{paths.NAME}.pdf").read_bytes()
    return re.sub(rb"/CreationDate \(.*?\)", lambda date: b" " * len(date[0]), pdf)


def erc(project: Path) -> list[str]:
    """The errors and warnings of KiCad's electrical rules check."""
    report = project / f"{paths.NAME}.erc"
    report.unlink(missing_ok=True)
    try:
        _eeschema(project, "run_erc")
    except HardwareError:
        if not report.exists():  # with a report, the exit code only counts its errors
            raise
    return violations(report)


def violations(report: Path) -> list[str]:
    """The entries of an ERC or DRC report, each a `[kind]` line and its indented details."""
    found: list[str] = []
    for line in report.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            found.append(line)
        elif found and line.startswith("    "):
            found[-1] += "\n" + line
    return found
