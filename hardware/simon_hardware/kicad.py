"""Works KiCad: its schematic editor through KiAuto, and its board editor through `pcbnew`."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pcbnew

from simon_hardware import HardwareError, Result, netlist, overlooked, paths
from simon_hardware.programs import run

_LAYERS = ("F.Cu", "B.Cu", "F.Mask", "B.Mask", "F.Paste", "F.SilkS", "B.SilkS", "Edge.Cuts")
_DATED_LINE = re.compile(r"^(G04|;).*(date|Date|DRILL file).*\n", re.MULTILINE)
# An entry of an ERC or DRC report: a `[kind]` line and its indented details.
_VIOLATION = re.compile(r"^\[.*(?:\n    .*)*", re.MULTILINE)


@contextmanager
def _project_copy() -> Iterator[Path]:
    """KiCad's tools write beside the files that they open, so they only ever see a copy."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(shutil.copytree(paths.KICAD, Path(folder) / "kicad"))


def _eeschema(project: Path, suffix: str, *command: str) -> bytes:
    """The file that the command makes."""
    made, schematic = project / f"{paths.NAME}.{suffix}", project / paths.SCHEMATIC.name
    made.unlink(missing_ok=True)
    try:
        run("eeschema_do", "--time_out_scale", "3", *command, schematic, project)
    except HardwareError:
        if suffix != "erc" or not made.exists():  # with a report, the exit code counts its errors
            raise
    return made.read_bytes()


def export_netlist() -> netlist.Netlist:
    with _project_copy() as project:
        return netlist.from_kicad(_eeschema(project, "net", "netlist").decode())


def export_pdf() -> bytes:
    """With its date blanked, so that an unchanged schematic gives an unchanged file."""
    with _project_copy() as project:
        pdf = _eeschema(project, "pdf", "export", "--file_format", "pdf")
    return re.sub(rb"/CreationDate \(.*?\)", lambda date: b" " * len(date[0]), pdf)


def plot() -> dict[str, str]:
    """The Gerber and drill files by name, undated, so that equal boards compare equal."""
    with _project_copy() as project:
        folder = project / "gerbers"
        board = pcbnew.LoadBoard(str(project / paths.BOARD.name))
        plotter = pcbnew.PLOT_CONTROLLER(board)
        options = plotter.GetPlotOptions()
        options.SetOutputDirectory(str(folder))
        options.SetUseGerberProtelExtensions(True)
        options.SetUseGerberX2format(False)  # gerbv cannot read it
        options.SetDisableGerberMacros(True)  # nor draw them in a cleared area
        options.SetIncludeGerberNetlistInfo(False)
        options.SetSubtractMaskFromSilk(True)
        options.SetDrillMarksType(options.NO_DRILL_SHAPE)
        for layer in _LAYERS:
            plotter.SetLayer(board.GetLayerID(layer))
            plotter.OpenPlotfile(layer.replace(".", "_"), pcbnew.PLOT_FORMAT_GERBER, layer)
            plotter.PlotLayer()
        plotter.ClosePlot()
        drills = pcbnew.EXCELLON_WRITER(board)
        drills.SetFormat(True)  # millimeters
        drills.SetOptions(False, False, pcbnew.wxPoint(0, 0), False)
        drills.CreateDrillandMapFilesSet(str(folder), True, False)
        files = sorted(folder.iterdir())
        return {file.name: _DATED_LINE.sub("", file.read_text()) for file in files}


def _violations(file: Path, pattern: str = "", damage: str = "") -> list[str]:
    """ERC's for the schematic, or else DRC's, with `pattern` replaced in a copy of the file."""
    with _project_copy() as project:
        text = re.sub(pattern, damage, file.read_text(encoding="utf-8"))
        (project / file.name).write_text(text, encoding="utf-8")
        if file == paths.SCHEMATIC:
            return _VIOLATION.findall(_eeschema(project, "erc", "run_erc").decode())
        board, report = pcbnew.LoadBoard(str(project / paths.BOARD.name)), project / "drc.txt"
        pcbnew.WriteDRCReport(board, str(report), pcbnew.EDA_UNITS_MILLIMETRES, True)
        return _VIOLATION.findall(report.read_text(encoding="utf-8"))


def checks() -> Iterator[Result]:
    """The rules checks, warnings included, and then broken designs that they must reject."""
    yield "ERC", _violations(paths.SCHEMATIC)
    yield "DRC", _violations(paths.BOARD)
    no_wires = _violations(paths.SCHEMATIC, r"\(wire ", "(polyline ")
    yield "ERC rejects a schematic with no wires", overlooked("[pin_not_connected]", no_wires)
    no_vias = _violations(paths.BOARD, r"\n  \(via .*", "")
    yield "DRC rejects a board with no vias", overlooked("[unconnected_items]", no_vias)
    strict = _violations(paths.SETTINGS, r'"clearance": [\d.]+', '"clearance": 1')
    yield "DRC rejects the board under a 1 mm clearance rule", overlooked("[clearance]", strict)
