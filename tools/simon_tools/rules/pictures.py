"""The card's small pictures. Each is centered on the origin, and reaches about 1 from it."""

from collections.abc import Sequence

from simon_tools.common.facts import layout
from simon_tools.common.palette import RGB, SYMBOLS, WHITE, Point, mix, polar
from simon_tools.common.pen import NIGHT, Pen
from simon_tools.sorry.printing.scenery import draw_rocket

PALE, GREY = mix(NIGHT, WHITE, 0.94), mix(NIGHT, WHITE, 0.6)

# The corners of solid pictures, and the strokes of others, in tenths: x, y, x, y and so on.
_SOLIDS = {
    "arrow": (-6, 2, 0, 2, 0, 6, 7, 0, 0, -6, 0, -2, -6, -2),
    "back": (9, 3, 0, 3, 0, 8, -9, 0, 0, -8, 0, -3, 9, -3),
    "bolt": (4, 10, -6, -2, -1, -2, -4, -10, 6, 2, 1, 2),
    "crown": (-7, -6, -9, 6, -4, 1, 0, 8, 4, 1, 9, 6, 7, -6),
    "flag": (-7, -10, -7, 10, 9, 5, -5, 0, -5, -10),
    "speaker": (-8, 3, -3, 3, 4, 9, 4, -9, -3, -3, -8, -3),
}
_STROKES: dict[str, list[Sequence[int]]] = {
    "tick": [(-7, 0, -2, -6, 7, 7)],
    "cross": [(-6, -6, 6, 6), (-6, 6, 6, -6)],
    "swap": [(-8, 5, 8, 5, 4, 9), (8, -4, -8, -4, -4, -8)],
    "droid": [(-7, -8, -7, 4, 7, 4, 7, -8, -7, -8), (0, 4, 0, 9), (-3, -1, -3, 0), (3, -1, 3, 0)],
}


def draw_row(pen: Pen, names: str, middle: Point, size: float) -> None:
    """Pictures by their names, side by side. A name that has none is written out."""
    row = names.split()
    for place, name in enumerate(row):
        x = middle[0] + (place - (len(row) - 1) / 2) * size * 2.2
        with pen.at((x, middle[1]), scale=size):
            _draw(pen, name)


def draw_pad(pen: Pen, lit: int) -> None:
    """Bit 0 of `lit` is green. An unlit button is small and empty, so that grey shows it too."""
    pen.box((-1, -1), (2, 2), WHITE, GREY, 0.04, rounding=0.45)
    for quarter, color in enumerate(layout.CLOCKWISE):
        with pen.at(polar(90 * quarter - 45, 0.66), scale=0.45):
            if lit >> color & 1:
                _button(pen, color)
            else:
                pen.shape(color, (0, 0), 0.5, WHITE, GREY)


def draw_clock(pen: Pen, seconds: float) -> None:
    """A stopwatch: the sign for a hold."""
    pen.box((-0.25, 0.9), (0.5, 0.4), NIGHT)
    pen.disk((0, 0), 1, NIGHT, WHITE, 0.1)
    pen.text(f"{seconds:g}".replace(".5", "½"), (0, 0), 1.3 if seconds % 1 == 0 else 0.9, WHITE)


def _draw(pen: Pen, name: str) -> None:
    if name in SYMBOLS:
        _button(pen, SYMBOLS.index(name))
    elif name in _SOLIDS:
        pen.polygon(_points(_SOLIDS[name]), NIGHT)
    elif name in _STROKES:
        for stroke in _STROKES[name]:
            pen.line(_points(stroke), NIGHT, 0.25)
    elif name in ("person", "child", "maybe"):
        with pen.at((0, -0.3 * (name == "child")), scale=0.7 if name == "child" else 1):
            fill = WHITE if name == "maybe" else NIGHT
            pen.box((-0.7, -0.95), (1.4, 1), fill, NIGHT, 0.1, rounding=0.4)
            pen.disk((0, 0.58), 0.4, fill, NIGHT, 0.1)
    elif name == "rocket":
        with pen.at((0, 0), 90, 1.2):
            draw_rocket(pen, layout.RED)
    elif name == "space":
        pen.disk((0, 0), 0.7, WHITE, NIGHT, 0.1)
    elif name != "_":
        pen.text(name, (0, 0), 1.9, NIGHT)


def _button(pen: Pen, color: int) -> None:
    pen.disk((0, 0), 0.96, RGB[color], NIGHT, 0.08)
    pen.shape(color, (0, 0), 0.72, NIGHT if color == layout.YELLOW else WHITE)


def _points(tenths: Sequence[int]) -> list[Point]:
    return [(x / 10, y / 10) for x, y in zip(tenths[::2], tenths[1::2], strict=True)]
