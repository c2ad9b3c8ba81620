"""The one description of the board: its spaces, where they lie, and each color's way through them.

Board units are millimeters of the printed board, from its center, with x to the right and y away
from the Naboo pad. Each color owns a quarter, and the four are alike but for a quarter turn.
"""

from dataclasses import dataclass
from enum import Enum

from simon_tools.common.facts import COLOR_NAMES, layout
from simon_tools.common.palette import Point, bearing, polar

SIDE = 380.0
DOCK_RADIUS = 93.5  # the printed case fits inside, turned any way
TRACK_RADIUS = 166.0
PAWNS_EACH = 3
PAWN_RADIUS = 11.0
CLOCKWISE: tuple[int, ...] = layout.CLOCKWISE

_QUARTER_LENGTH = 7  # odd, which puts a space on each diagonal and none on the tiles' seams
_TRACK_LENGTH = 4 * _QUARTER_LENGTH
_SLIDE_STEPS = slice(10, 14)  # counted from the color's start

# Bearing, distance from the center, radius. Bearings run clockwise from the quarter's first edge.
_START_PLACE = (45.0, 219.0, 29.0)
_SAFETY_PLACES = ((28.0, 134.0, 13.0), (35.5, 108.5, 13.0), (51.5, 108.5, 13.0))
_HOME_PLACE = (73.0, 121.0, 25.5)
_TRACK_SPACE_RADIUS = 15.0


class Kind(Enum):
    START = "start"
    TRACK = "track"
    SAFETY = "safety"
    HOME = "home"


@dataclass(frozen=True, eq=False)
class Space:
    """A disk on the board. Each exists once, so spaces compare by identity."""

    kind: Kind
    name: str
    center: Point
    radius: float

    def __repr__(self) -> str:
        return f"<{self.name}>"

    def spot(self, pawn_number: int) -> Point:
        """Where a pawn stands. A start or a home has a spot for each."""
        if self.kind in (Kind.TRACK, Kind.SAFETY):
            return self.center
        inward = bearing(self.center) + 180
        x, y = polar(inward + 360 * pawn_number / PAWNS_EACH, self.radius / 2)
        return self.center[0] + x, self.center[1] + y


def quarter_bearing(color: int) -> float:
    """Where a color's quarter begins. Green has the top left, as on a pad."""
    return 90.0 * (CLOCKWISE.index(color) - 1)


def _own_space(kind: Kind, color: int, place: tuple[float, float, float], label: str = "") -> Space:
    turn, distance, radius = place
    name = f"{COLOR_NAMES[color]} {kind.value} {label}".strip()
    return Space(kind, name, polar(quarter_bearing(color) + turn, distance), radius)


def _track_space(index: int) -> Space:
    turn = quarter_bearing(CLOCKWISE[0]) + 45 + 360 * index / _TRACK_LENGTH
    return Space(Kind.TRACK, f"track {index + 1}", polar(turn, TRACK_RADIUS), _TRACK_SPACE_RADIUS)


def _lap(color: int) -> tuple[Space, ...]:
    first = CLOCKWISE.index(color) * _QUARTER_LENGTH
    return TRACK[first:] + TRACK[:first]


TRACK = tuple(_track_space(index) for index in range(_TRACK_LENGTH))  # clockwise

# These are indexed by color.
START = {color: _own_space(Kind.START, color, _START_PLACE) for color in CLOCKWISE}
LAUNCH = {color: _lap(color)[0] for color in CLOCKWISE}  # the first step out of start
ENTRY = {color: _lap(color)[-1] for color in CLOCKWISE}  # the last step before the safety zone
SAFETY = {
    color: tuple(
        _own_space(Kind.SAFETY, color, place, str(number))
        for number, place in enumerate(_SAFETY_PLACES, 1)
    )
    for color in CLOCKWISE
}
HOME = {color: _own_space(Kind.HOME, color, _HOME_PLACE) for color in CLOCKWISE}
ROUTE = {color: (START[color], *_lap(color), *SAFETY[color], HOME[color]) for color in CLOCKWISE}
SLIDE = {color: route[_SLIDE_STEPS] for color, route in ROUTE.items()}  # from its triangle

SPACES = tuple(dict.fromkeys(space for route in ROUTE.values() for space in route))
