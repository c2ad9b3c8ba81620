"""Where the eight buttons are on the screen, and the keys that lie the same way.

The pads stand side by side, as two players at one keyboard do. They face each other: the Trade
Federation's is Naboo's turned half way around.
"""

from typing import NamedTuple

from simon_tools.common.facts import layout

_AS_ITS_PILOT_SEES_IT = (layout.GREEN, layout.RED, layout.YELLOW, layout.BLUE)  # row by row
_KEYS = ("QWAS", "IOKL")


class Seat(NamedTuple):
    button: int
    pad: int
    color: int
    row: int
    column: int  # within its pad
    key: str  # on a US keyboard


# Each pad's, row by row.
SEATS = tuple(
    Seat(4 * pad + color, pad, color, place // 2, place % 2, _KEYS[pad][place])
    for pad, colors in enumerate((_AS_ITS_PILOT_SEES_IT, _AS_ITS_PILOT_SEES_IT[::-1]))
    for place, color in enumerate(colors)
)
