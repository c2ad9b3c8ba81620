"""The commands of `hardware/make`."""

import argparse
import sys
from collections.abc import Iterator

from simon_hardware import HardwareError, Result, kicad, outputs, paths, tables
from simon_hardware.board import load_board
from simon_hardware.case import printer
from simon_hardware.case.checks import suite
from simon_hardware.case.plan import Plan
from simon_hardware.case.toy import design
from simon_hardware.simulation import report


def _checks(is_build: bool) -> Iterator[Result]:
    print("Exporting and simulating...", flush=True)
    parts, board = kicad.export_netlist(), load_board()
    figures = report.simulate(parts)
    texts = outputs.texts(parts, board)
    texts[paths.CIRCUIT_GUIDE] = tables.filled(paths.CIRCUIT_GUIDE, report.tables(parts, figures))
    print("Modeling and slicing the case...", flush=True)
    toy = design(Plan(board))
    texts[paths.CASE_GUIDE] = printer.guide(toy)
    made = outputs.Outputs(texts, kicad.plot(), toy)
    if is_build:
        paths.SCHEMATIC_PDF.write_bytes(kicad.export_pdf())
        made.write()
    yield "The outputs are current", made.stale()
    yield "The board matches the schematic", board.disagreements(parts)
    yield from kicad.checks()
    yield f"{len(figures)} simulated figures keep their limits", report.failures(figures)
    yield "Each simulated figure fails on a faulty circuit", report.unbreakable(parts)
    yield from suite.checks(toy)


def main() -> int:
    parser = argparse.ArgumentParser(prog="hardware/make")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("check", help="check the circuit, the board and the case; change nothing")
    commands.add_parser("arcade", help="remake the arcade box's lid and renders")
    commands.add_parser("build", help="remake the outputs from the KiCad project, then check")
    command = parser.parse_args().command
    if command == "arcade":
        from simon_hardware.pictures import arcade

        arcade.write()
        return 0
    passed = failed = 0
    for name, found in _checks(command == "build"):
        problems = list(found)
        print(f"{'FAILED' if problems else 'ok':6} {name}", *problems, sep="\n", flush=True)
        passed += not problems
        failed += bool(problems)
    print(f"hardware: {passed} passed, {failed} failed")
    return 1 if failed else 0


try:
    sys.exit(main())
except HardwareError as error:
    sys.exit(str(error))
except ModuleNotFoundError as error:  # only the renderer's modules are imported this late
    sys.exit(f"New pictures need {error.name}: run hardware/install-tools --renderer first.")
except KeyboardInterrupt:
    sys.exit("Interrupted.")
