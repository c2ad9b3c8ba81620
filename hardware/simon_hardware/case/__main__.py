"""Writes the case's STLs with another clearance. It needs neither KiCad nor a slicer."""

import argparse
import sys
from pathlib import Path

from simon_hardware import HardwareError
from simon_hardware.board import load_board
from simon_hardware.case import printer
from simon_hardware.case.plan import CLEARANCE, CLEARANCES, Plan
from simon_hardware.case.toy import design


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m simon_hardware.case", description=__doc__)
    limits = "from {} to {}; more is looser (default: %(default)s)".format(*CLEARANCES)
    parser.add_argument("--clearance", type=float, default=CLEARANCE, metavar="MM", help=limits)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to write")
    arguments = parser.parse_args(words)
    try:
        plan = Plan(load_board(), arguments.clearance)
        arguments.out.mkdir(parents=True, exist_ok=True)
        plates = design(plan).plates
        printer.write(plates, arguments.out)
    except HardwareError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Cannot use {error.filename}: {error.strerror}.")
    print(f"Wrote {len(plates)} STLs to {arguments.out}. Print fit-test.stl first.")


if __name__ == "__main__":
    main()
