"""The files and the bill for JLCPCB, which makes the board and fits its surface-mount parts."""

import math
from collections import defaultdict

import numpy as np

from simon_hardware import HardwareError, paths, tables
from simon_hardware.board import Board, Footprint
from simon_hardware.netlist import Netlist

ASSEMBLED = 2  # the fewest boards that it assembles

# Where its drawing of a part has pin 1 at 0 degrees. This differs even among parts of one package.
_BEARINGS = {"left": 180, "bottom left": 225, "bottom right": 315}

Row = dict[str, str]


def order(parts: Netlist, board: Board) -> list[tuple[Row, list[str]]]:
    """Each row of jlcpcb.csv that the board uses, with the references that it fills."""
    columns = "LCSC,Library,USD,Minimum,Attrition,Pin 1,Source"
    rows = tables.read_csv(paths.JLCPCB, columns, "USD", "Minimum", "Attrition")
    catalog = {row["LCSC"]: row for row in rows}
    groups = defaultdict(list)
    for reference, part in parts.items():
        if not board[reference].is_surface_mount:
            continue
        if board[reference].is_underside:
            raise HardwareError(f"{reference} is on the underside, and only the top is assembled.")
        number = part.fields.get("LCSC")
        if number not in catalog:
            raise HardwareError(f"{reference} needs an LCSC field that {paths.JLCPCB.name} lists.")
        groups[number].append(reference)
    for number, references in groups.items():
        if len({(parts[name].value, parts[name].footprint) for name in references}) > 1:
            raise HardwareError(f"{', '.join(references)} differ, but all order {number}.")
    return [(catalog[number], references) for number, references in groups.items()]


def bom_csv(parts: Netlist, board: Board) -> str:
    rows = [("Comment", "Designator", "Footprint", "LCSC Part #")]
    for row, references in order(parts, board):
        part = parts[references[0]]
        footprint = part.footprint.partition(":")[2]
        rows.append((part.value, ",".join(references), footprint, row["LCSC"]))
    return tables.to_csv(rows)


def placement_csv(parts: Netlist, board: Board) -> str:
    """In the Gerbers' own coordinates."""
    rows = [("Designator", "Mid X", "Mid Y", "Layer", "Rotation")]
    for row, references in order(parts, board):
        for reference in references:
            x, y = np.add(board[reference].at, board.origin)
            turn = _rotation(board[reference], row)
            rows.append((reference, f"{x:.4f}mm", f"{y:.4f}mm", "Top", f"{turn:g}"))
    return tables.to_csv(rows)


def parts_usd(parts: Netlist, board: Board) -> float:
    """It charges for the few that each feeder wastes, and for no less than a minimum."""
    return sum(
        float(row["USD"])
        * max(float(row["Minimum"]), ASSEMBLED * len(references) + float(row["Attrition"]))
        for row, references in order(parts, board)
    )


def _rotation(footprint: Footprint, row: Row) -> float:
    """Counterclockwise: what brings pin 1 of JLCPCB's drawing onto pad 1."""
    if row["Pin 1"] not in _BEARINGS:
        choices = ", ".join(_BEARINGS)
        raise HardwareError(f"{paths.JLCPCB.name}: {row['LCSC']}'s Pin 1 must be one of {choices}.")
    x, y = np.subtract(footprint.pad(1), footprint.at)
    bearing = math.degrees(math.atan2(y, x)) - footprint.turn
    quarters = round((bearing - _BEARINGS[row["Pin 1"]]) / 90)
    return (footprint.turn + 90 * quarters) % 360
