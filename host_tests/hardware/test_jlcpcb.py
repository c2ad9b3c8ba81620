"""The order's files have each part the right way around, and its bill leaves nothing out."""

import csv
import io
import re
import zipfile
from dataclasses import replace

import pytest
from simon_hardware import HardwareError, jlcpcb, paths


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def with_fields(parts, reference, **fields):
    return parts | {reference: replace(parts[reference], fields=parts[reference].fields | fields)}


def with_footprint(board, reference, **changes):
    return replace(board, parts=board.parts | {reference: replace(board[reference], **changes)})


def turned(board, reference, turn):
    part = board[reference]
    middle, spin = complex(*part.at), 1j ** ((turn - part.turn) / 90)
    places = (middle + (complex(*pad.at) - middle) * spin for pad in part.pads)
    pads = [replace(pad, at=(at.real, at.imag)) for pad, at in zip(part.pads, places, strict=True)]
    return with_footprint(board, reference, turn=turn, pads=pads)


def test_the_files_hold_every_surface_part(parts, board):
    ordered, placed = jlcpcb.bom_csv(parts, board), jlcpcb.placement_csv(parts, board)
    surface = sorted(name for name, part in parts.items() if re.search("SMD|SO", part.footprint))
    assert sorted(name for row in rows(ordered) for name in row["Designator"].split(",")) == surface
    assert sorted(row["Designator"] for row in rows(placed)) == surface


def test_each_placed_part_lies_on_paste(parts, board):
    with zipfile.ZipFile(paths.GERBERS) as archive:
        paste = archive.read(f"{paths.NAME}-F_Paste.gtp").decode()
    spots = [complex(int(x), int(y)) / 1e6 for x, y in re.findall(r"X(-?\d+)Y(-?\d+)D0", paste)]
    for row in rows(jlcpcb.placement_csv(parts, board)):
        at = complex(float(row["Mid X"][:-2]), float(row["Mid Y"][:-2]))
        assert min(abs(spot - at) for spot in spots) < 2.6, row["Designator"]


# What to add to KiCad's angle, by Fabrication Toolkit's table. U3's drawing agrees with it.
@pytest.mark.parametrize(
    ("reference", "correction"),
    [("Q1", 180), ("Q9", 180), ("Q11", 180), ("U3", 180), ("U6", 270), ("D9", 0), ("D101", 0)],
)
@pytest.mark.parametrize("turn", [0, 90, -90])
def test_a_part_is_turned_as_jlcpcb_counts(parts, board, reference, correction, turn):
    placed = rows(jlcpcb.placement_csv(parts, turned(board, reference, turn)))
    (rotation,) = (row["Rotation"] for row in placed if row["Designator"] == reference)
    assert float(rotation) == (turn + correction) % 360


def test_only_what_has_no_basic_part_is_extended(parts, board):
    order = jlcpcb.order(parts, board)
    extended = {parts[names[0]].value for row, names in order if row["Library"] != "basic"}
    assert extended == {"blue", "4.7u", "TPS2553", "MCP1640", "PAM8302A"}


def test_the_bill_has_its_minimums_and_attrition(parts, board):
    """Two boards need 2 of R22, and are charged for 20. They need 16 red LEDs, and waste 10."""
    names = ["R22", *(name for name, p in parts.items() if (p.symbol, p.value) == ("LED", "red"))]
    usd = jlcpcb.parts_usd({name: parts[name] for name in names}, board)
    assert usd == pytest.approx(20 * 0.006 + (2 * 8 + 10) * 0.016)


def test_the_guide_counts_the_joints_that_are_left(board):
    def joints(*names):
        return sum(0 < pad.drill < pad.size for n in names for pad in board[n].pads)

    chip = joints("U2")
    guide = paths.SHOPPING_GUIDE.read_text(encoding="utf-8")
    assert f"{joints(*board.parts) - chip} joints on the board" in guide
    assert f"{chip} more for the voice chip" in guide


def test_a_part_that_cannot_be_ordered_is_named(parts, board):
    with pytest.raises(HardwareError, match="R1 needs an LCSC field"):
        jlcpcb.order(with_fields(parts, "R1", LCSC="C0"), board)
    with pytest.raises(HardwareError, match="R1 is on the underside"):
        jlcpcb.order(parts, with_footprint(board, "R1", is_underside=True))


def test_a_new_value_with_the_old_number_is_refused(parts, board):
    with pytest.raises(HardwareError, match="R21, R24 differ, but all order C17710"):
        jlcpcb.order(parts | {"R21": replace(parts["R21"], value="1k")}, board)
