"""Draws the whole board, centered on the origin, from its description."""

import math
from itertools import pairwise

from simon_tools.common.facts import PAD_NAMES, layout
from simon_tools.common.palette import RGB, WHITE, Point, Rgb, bearing, mix, polar
from simon_tools.common.pen import NIGHT, PLAIN, Pen
from simon_tools.sorry import board
from simon_tools.sorry.board import Space
from simon_tools.sorry.printing import scenery
from simon_tools.sorry.printing.scenery import STARLIGHT

_FORM = "board"
_BELT: Rgb = (38, 50, 104)
_MOON: Rgb = (238, 241, 252)
_BELT_WIDTH = 37.0
_JOINING_MARK_DISTANCES = (101.0, 141.0)
# The printed case, from above.
_PAD_SIDE, _PAD_ROUNDING, _PAD_OFFSET, _WAIST = 75.4, 15.0, 50.8, 47.4
_CAP_SIDE, _CAP_OFFSET = 28.6, 15.9


def draw_board(pen: Pen) -> None:
    """The file holds the drawing once, however many pages show a part of it."""
    if not pen.canvas.hasForm(_FORM):
        half = math.ceil(board.SIDE / 2)
        pen.canvas.beginForm(_FORM, -half, -half, half, half)
        _draw_layers(pen)
        pen.canvas.endForm()
    pen.canvas.doForm(_FORM)


def draw_bare_board(pen: Pen) -> None:
    """From its corner, and without the outline of the real toy."""
    with pen.at((board.SIDE / 2, board.SIDE / 2)):
        draw_board(pen)
        _landing_pad(pen)


def _draw_layers(pen: Pen) -> None:
    scenery.draw_sky(pen)
    _belt(pen)
    for color in board.CLOCKWISE:
        _ornaments(pen, color)
        _lanes(pen, color)
    for space in board.TRACK:
        _moon(pen, space)
    for color in board.CLOCKWISE:
        _slide(pen, color)
        _labelled(pen, board.LAUNCH[color], color, "FIRST", 1)
        _labelled(pen, board.ENTRY[color], color, "ENTRY", 1)
        for space in board.SAFETY[color]:
            _labelled(pen, space, color, "SAFE", 0.6)
        _planets(pen, color)
        _joining_marks(pen, color)
    _dock(pen)


def _facing_out(space: Space) -> float:
    """The turn that makes a space read upright from the nearest edge of the table."""
    return bearing(space.center) + 180


def _arrow(pen: Pen, origin: Space, target: Space, ink: Rgb) -> None:
    """A chevron in the gap between two spaces."""
    way = target.center[0] - origin.center[0], target.center[1] - origin.center[1]
    middle = (math.hypot(*way) + origin.radius - target.radius) / 2
    with pen.at(origin.center, bearing(way)):
        pen.line([(-2.6, middle - 1), (0, middle + 1.2), (2.6, middle - 1)], ink, 1.1)


def _ink_on(pen: Pen, color: int) -> Rgb:
    return NIGHT if pen.is_low_ink or color in (layout.YELLOW, layout.GREEN) else WHITE


def _belt(pen: Pen) -> None:
    pen.disk((0, 0), board.TRACK_RADIUS, None, mix(_BELT, STARLIGHT, 0.55), _BELT_WIDTH + 1.2)
    floor, arrows = (WHITE, _BELT) if pen.is_low_ink else (_BELT, STARLIGHT)
    pen.disk((0, 0), board.TRACK_RADIUS, None, floor, _BELT_WIDTH)
    for origin, target in pairwise(board.TRACK + board.TRACK[:1]):
        _arrow(pen, origin, target, arrows)


def _ornaments(pen: Pen, color: int) -> None:
    """What fills the corner on either side of a start."""
    with pen.at((0, 0), board.quarter_bearing(color)):
        with pen.at(polar(30, 201), 104, 11):
            scenery.draw_rocket(pen, color)
        trail = [polar(angle / 2, 191 + (angle - 30) ** 2 / 75) for angle in range(30, 53)]
        pen.line(trail, mix(STARLIGHT, NIGHT, 0.3), 0.5, dash=1.5)
        with pen.at(polar(62, 203), 200):
            scenery.draw_planet(pen, 6, (150, 150, 190))
        with pen.at(polar(12, 118), 160):
            scenery.draw_ringed_planet(pen, 6.5, (150, 130, 210))


def _lanes(pen: Pen, color: int) -> None:
    """The ways from start to the track, and from the track to home."""
    for lane in (
        (board.START[color], board.LAUNCH[color]),
        (board.ENTRY[color], *board.SAFETY[color], board.HOME[color]),
    ):
        pen.line([space.center for space in lane], pen.area(RGB[color]), 15)
        for origin, target in pairwise(lane):
            _arrow(pen, origin, target, _ink_on(pen, color))


def _moon(pen: Pen, space: Space) -> None:
    if pen.is_low_ink:
        pen.disk(space.center, space.radius - 0.4, WHITE, _BELT, 0.8)
    else:
        pen.disk(space.center, space.radius, _MOON)
    with pen.at(space.center, 137 * board.TRACK.index(space), space.radius):
        for center, radius in (((0.42, 0.4), 0.2), ((-0.5, 0.12), 0.13), ((0.05, -0.6), 0.1)):
            pen.disk(center, radius, mix(_MOON, _BELT, 0.09))


def _labelled(pen: Pen, space: Space, color: int, label: str, paleness: float) -> None:
    with pen.at(space.center, _facing_out(space)):
        pen.disk((0, 0), space.radius, RGB[color])
        pen.disk((0, 0), space.radius - 1.8, pen.area(mix(RGB[color], WHITE, paleness)))
        pen.shape(color, (0, 3), 6, RGB[color], NIGHT)
        pen.text(label, (0, -6), 3.3, NIGHT, spacing=0.3)


def _slide(pen: Pen, color: int) -> None:
    """A streak behind the spaces, which still have to be counted one by one."""
    first, *between, last = board.SLIDE[color]
    origin = bearing(first.center)
    sweep = (bearing(last.center) - origin) % 360
    banks = [
        [
            polar(origin + sweep * step / 40, board.TRACK_RADIUS + side * (5 + step / 5))
            for step in range(41)
        ]
        for side in (-1, 1)
    ]
    pen.polygon(banks[0] + banks[1][::-1], pen.area(RGB[color]), RGB[color], 0.5)
    for space, target in pairwise(board.SLIDE[color]):
        _arrow(pen, space, target, _ink_on(pen, color))
    for space in between:
        _moon(pen, space)
        with pen.at(space.center, _facing_out(space)):
            pen.text("SLIDE", (0, 0), 4.2, mix(RGB[color], NIGHT, 0.45), spacing=0.6)
    pen.disk(first.center, first.radius - 0.4, RGB[color], WHITE, 0.8)
    with pen.at(first.center, _facing_out(first)):
        pen.polygon([polar(corner, 12.6) for corner in (270, 30, 150)], WHITE, NIGHT, 0.9)
        pen.shape(color, (0, 0), 5, RGB[color], NIGHT)
    _labelled(pen, last, color, "END", 0.8)


def _planets(pen: Pen, color: int) -> None:
    pale, dark = mix(RGB[color], WHITE, 0.85), mix(RGB[color], NIGHT, 0.5)
    for space, draw in (
        (board.START[color], scenery.draw_ringed_planet),
        (board.HOME[color], scenery.draw_planet),
    ):
        with pen.at(space.center, _facing_out(space)):
            draw(pen, space.radius, RGB[color])
            height = 7.5 - space.radius
            pen.box((-11.5, height - 3.2), (23, 6.4), NIGHT, WHITE, 0.4, rounding=3.2)
            pen.text(space.kind.value.upper(), (0, height), 4.2, WHITE, spacing=0.5)
        for number in range(board.PAWNS_EACH):
            with pen.at(space.spot(number), _facing_out(space)):
                pen.disk((0, 0), 7.6, pale, dark, 0.5)
                pen.shape(color, (0, 0), 5.2, RGB[color], NIGHT)


def _joining_marks(pen: Pen, color: int) -> None:
    """Each lies across a seam, and is whole only when the tiles meet true."""
    for distance in _JOINING_MARK_DISTANCES:
        center = polar(board.quarter_bearing(color), distance)
        pen.disk(center, 3, NIGHT, STARLIGHT, 0.35)
        scenery.draw_sparkle(pen, center, 4.6, WHITE)


def _landing_pad(pen: Pen) -> None:
    radius = board.DOCK_RADIUS
    if pen.is_low_ink:
        pen.disk((0, 0), radius, WHITE, STARLIGHT, 0.6)
    else:
        pen.disk((0, 0), radius, mix(NIGHT, STARLIGHT, 0.12), STARLIGHT, 0.6)
        pen.disk((0, 0), radius - 9, NIGHT, mix(NIGHT, STARLIGHT, 0.35), 0.4)
    for color in board.CLOCKWISE:
        first = board.quarter_bearing(color)
        pen.line([polar(first + turn, radius - 4.5) for turn in range(4, 87)], RGB[color], 2.4)


def _dock(pen: Pen) -> None:
    """The toy's outline on the landing pad, with each pad as its own pilot sees it."""
    _landing_pad(pen)
    for turn in (90, 270):
        with pen.at((0, 0), turn):
            for word, x in (("SIMON", -24), ("SORRY!", 26)):  # clear of the seam
                pen.text(word, (x, -59), 9, NIGHT if pen.is_low_ink else WHITE, spacing=2)
    pen.polygon(toy_outline(), WHITE, mix(NIGHT, STARLIGHT, 0.5), 0.6)
    for pad in (layout.NABOO, layout.TRADE):
        with pen.at((0, 0), 180 * pad):
            _pad(pen, PAD_NAMES[pad])
    pen.text("Stand the toy here,", (0, 3.2), 3.6, NIGHT, PLAIN)
    pen.text("with its pads as drawn.", (0, -3.2), 3.6, NIGHT, PLAIN)


def toy_outline() -> list[Point]:
    inset = _PAD_SIDE / 2 - _PAD_ROUNDING
    far, near = (inset, _PAD_OFFSET + inset), (inset, _PAD_OFFSET - inset)
    # The waist curves out to meet the pad's nearer corner.
    fillet = 9.0
    across = _WAIST / 2 + fillet - inset
    along = math.sqrt((_PAD_ROUNDING + fillet) ** 2 - across**2)
    meeting = bearing((across, -along))
    quarter = [
        *_arc(far, _PAD_ROUNDING, 0, 90),
        *_arc(near, _PAD_ROUNDING, 90, meeting),
        *_arc((inset + across, near[1] - along), fillet, meeting + 180, 270),
    ]
    half = quarter + [(x, -y) for x, y in reversed(quarter)]
    return half + [(-x, -y) for x, y in half]


def _arc(center: Point, radius: float, first: float, last: float) -> list[Point]:
    points = (polar(first + (last - first) * step / 12, radius) for step in range(13))
    return [(center[0] + x, center[1] + y) for x, y in points]


def _pad(pen: Pen, name: str) -> None:
    with pen.at((0, -_PAD_OFFSET)):
        pen.text(f"{name} pad", (0, -34), 3.6, NIGHT)
        for color in board.CLOCKWISE:
            x, y = polar(board.quarter_bearing(color) + 45, _CAP_OFFSET * math.sqrt(2))
            corner = x - _CAP_SIDE / 2, y - _CAP_SIDE / 2
            pen.box(corner, (_CAP_SIDE, _CAP_SIDE), None, RGB[color], 0.8, rounding=5)
            pen.shape(color, (x, y), 7, RGB[color])
