"""The board agrees with the schematic, and is laid out as the rules say."""

import cmath
import math
import re
from dataclasses import replace

import pytest
from simon_hardware import paths

from simon_tools.common.facts import layout, wiring


def test_the_board_matches_the_schematic(board, parts):
    assert board.disagreements(parts) == []


@pytest.mark.parametrize(
    "change", [{"value": "47"}, {"footprint": "other"}, {"nets": {"1": "GND", "2": "GND"}}]
)
def test_a_changed_part_is_noticed(board, parts, change):
    (found,) = board.disagreements(parts | {"R1": replace(parts["R1"], **change)})
    assert found.startswith("R1 ")


def test_a_part_on_one_side_only_is_noticed(board, parts):
    renamed = {("R99" if reference == "R1" else reference): p for reference, p in parts.items()}
    assert board.disagreements(renamed) == [
        "R1 is only on the board",
        "R99 is only in the schematic",
    ]


def ground_path(board, text):
    """The length of the shortest way from C5 to U4, on top tracks of 0.7 mm or more."""
    (net,) = re.findall(r'\n  \(net (\d+) "GND"\)', text)
    pattern = r'segment \(start (.*?)\) \(end (.*?)\) \(width (.*?)\) \(layer "F.Cu"\) \(net (\d+)'
    tracks = [
        [tuple(map(float, point.split())) for point in ends]
        for *ends, width, number in re.findall(pattern, text)
        if number == net and float(width) >= 0.7
    ]

    def ground(part):
        x, y = next(pad.at for pad in part.pads if pad.net == "GND")
        return x + board.origin[0], -y - board.origin[1]  # in the file, y runs down the page

    start, goal = ground(board["C5"]), ground(board["U4"])
    reached = {end: 0.0 for track in tracks for end in track if math.dist(end, start) < 0.4}
    for _ in tracks:
        for one, other in (way for track in tracks for way in (track, track[::-1])):
            length = reached.get(one, math.inf) + math.dist(one, other)
            reached[other] = min(reached.get(other, math.inf), length)
    return min((far for end, far in reached.items() if math.dist(end, goal) < 0.4), default=99)


def test_the_converters_pulses_return_by_a_short_wide_track(board):
    text = paths.BOARD.read_text(encoding="utf-8")
    assert ground_path(board, text) < 7
    assert ground_path(board, text.replace("(width 0.7)", "(width 0.25)")) > 7


@pytest.mark.parametrize(
    ("chip", "capacitor"), [("U3", "C2"), ("U4", "C5"), ("U5", "C12"), ("U6", "C11")]
)
def test_a_chips_capacitor_is_beside_it(board, chip, capacitor):
    assert math.dist(board[chip].at, board[capacitor].at) < 6


def test_the_pads_face_each_other_with_their_colors_clockwise(board, parts):
    def button(key):
        net = parts["U1"].net(f"GP{wiring.BUTTONS[key]}")
        (at,) = (
            part.at
            for reference, part in board.parts.items()
            if reference.startswith("SW") and net in (pad.net for pad in part.pads)
        )
        return complex(*at).conjugate()

    naboo, trade = ([button(4 * pad + color) for color in layout.CLOCKWISE] for pad in (0, 1))
    near, far = sum(naboo) / 4, sum(trade) / 4
    assert near.imag > far.imag  # y runs down the page
    angles = [cmath.phase(at - near) for at in naboo]
    assert angles == sorted(angles)  # which starts at the top left
    assert [far - at for at in trade] == pytest.approx([at - near for at in naboo], abs=0.01)
