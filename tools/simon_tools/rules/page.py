"""Draws the card, in millimeters. Each small picture reaches about 1 from its origin."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from textwrap import wrap
from typing import TypeVar

from reportlab.pdfbase.pdfmetrics import stringWidth

from simon_tools.common.facts import layout
from simon_tools.common.files import write_whole
from simon_tools.common.palette import RGB, SYMBOLS, WHITE, Point, mix, polar
from simon_tools.common.pen import BOLD, MARGIN, NIGHT, PAGE_WIDTH, PLAIN, Pen
from simon_tools.rules import content
from simon_tools.rules.content import Game, Step
from simon_tools.sorry.printing.scenery import draw_rocket

_Item = TypeVar("_Item")
_WIDTH = PAGE_WIDTH - 2 * MARGIN
_GAP = 1.6
_PALE, _GREY = mix(NIGHT, WHITE, 0.94), mix(NIGHT, WHITE, 0.6)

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


def write_rules(out: Path) -> None:
    pen = Pen("Simon Station: how to play")
    with pen.page():
        _draw_page(pen)
    write_whole(out, pen.pdf())
    print(f"Wrote {out}: one page to print and keep with the toy. It fits A4 and Letter.")


def _draw_page(pen: Pen) -> None:
    pen.text("SIMON STATION", (PAGE_WIDTH / 2, 264.5), 8, NIGHT, spacing=1.5)
    _row(pen, "▲ ●", (48, 264.5), 4)
    _row(pen, "★ ■", (PAGE_WIDTH - 48, 264.5), 4)

    _heading(pen, 255.5, "Pick a game", "At “Select game.”, press the bright button.")
    for game in _tiles(pen, content.GAMES_TO_PICK, 252, 4, 55):
        _game(pen, game)

    _heading(pen, 137, "Press and hold", "A stopwatch means: hold for so many seconds.")
    for title, (picture, steps) in _tiles(pen, content.SHORT_HOLDS.items(), 133.5, 6, 27):
        _hold(pen, title, picture, steps)
    for title, (picture, steps) in _tiles(pen, content.LONG_HOLDS.items(), 106.5, 3, 27):
        _hold(pen, title, picture, steps)
    with pen.at((_WIDTH * 2 / 3, 0)):
        for title, (picture, steps) in _tiles(pen, content.TABLE_HOLDS.items(), 106.5, 6, 27):
            _hold(pen, title, picture, steps)

    _heading(pen, 74.5, "What the lights say", "Read left to right. Your pad is the lower one.")
    for meaning, (picture, cue) in _tiles(pen, content.LIGHTS.items(), 71, 3, 20.3):
        _row(pen, picture, (-17.5, 2.5), 3.3)
        pen.text(meaning, (-17.5, -5), 2.6, NIGHT)
        for moment, lights in enumerate(cue):
            for pad in (0, 1):
                # The far pad faces the other player.
                with pen.at((8.4 * moment, 8 * pad - 4), 180 * pad, 3.8):
                    _pad(pen, lights >> 4 * pad)


def _heading(pen: Pen, y: float, title: str, note: str) -> None:
    pen.text(title, (MARGIN + 1 + stringWidth(title, BOLD, 5) / 2, y), 5, NIGHT)
    right = PAGE_WIDTH - MARGIN - 1
    pen.text(note, (right - stringWidth(note, PLAIN, 3) / 2, y), 3, NIGHT, PLAIN)


def _tiles(
    pen: Pen, items: Iterable[_Item], top: float, across: int, height: float
) -> Iterator[_Item]:
    """Draws a tile for each item, and yields it with the origin in that tile's middle."""
    width = _WIDTH / across
    for index, item in enumerate(items):
        row, column = divmod(index, across)
        with pen.at((MARGIN + (column + 0.5) * width, top - (row + 0.5) * height)):
            size = width - _GAP, height - _GAP
            pen.box((-size[0] / 2, -size[1] / 2), size, _PALE, _GREY, 0.2, rounding=2.5)
            yield item


def _game(pen: Pen, game: Game) -> None:
    pen.text(game.name, (0, 23), 3.5, NIGHT)
    people = [
        "person" if count <= game.players[0] else "maybe"
        for count in range(1, game.players[-1] + 1)
    ]
    _row(pen, " ".join(people), (0, 17.3), 2.6)
    _steps(pen, game.steps, (0, 6.8), 6.8 if len(game.steps) == 1 else 5.2)
    pen.line([(-20, -5.5), (20, -5.5)], _GREY, 0.2)
    rows = game.picture.split("/")
    for index, row in enumerate(rows):
        size = 2.6 if len(rows) < 3 else 2.3
        _row(pen, row, (0, -13.8 + ((len(rows) - 1) / 2 - index) * size * 2.2), size)
    for index, words in enumerate(reversed(wrap(game.how, 28))):
        pen.text(words, (0, -24.3 + 2.8 * index), 2.6, NIGHT, PLAIN)


def _hold(pen: Pen, title: str, picture: str, steps: list[Step]) -> None:
    is_wide = len(steps) > 1
    pen.text(title, (0, 9.8), 3.2, NIGHT)
    _row(pen, picture, (-26 if is_wide else -8.3, 1), 2.4 if " " in picture else 3.3)
    _steps(pen, steps, (4.5, 1), 4.8 if is_wide else 6)


def _steps(pen: Pen, steps: list[Step], middle: Point, size: float) -> None:
    pitch = 2.75 * size
    for index, step in enumerate(steps):
        with pen.at((middle[0] + (index - (len(steps) - 1) / 2) * pitch, middle[1])):
            with pen.at((0, 0), scale=size):
                _pad(pen, step.buttons | step.buttons >> 4)
            pen.text(step.label, (0, -size - (5 if step.seconds else 2.2)), 2.5, NIGHT, PLAIN)
            if index:
                _row(pen, "arrow", (-pitch / 2, 0), size / 2.8)
            if step.seconds:
                with pen.at((0, -size - 1), scale=2.5):
                    _clock(pen, step.seconds)


def _row(pen: Pen, names: str, middle: Point, size: float) -> None:
    """Pictures by their names, side by side. A name that has none is written out."""
    row = names.split()
    for place, name in enumerate(row):
        x = middle[0] + (place - (len(row) - 1) / 2) * size * 2.2
        with pen.at((x, middle[1]), scale=size):
            _picture(pen, name)


def _pad(pen: Pen, lit: int) -> None:
    """Bit 0 of `lit` is green. An unlit button is small and empty, so that grey shows it too."""
    pen.box((-1, -1), (2, 2), WHITE, _GREY, 0.04, rounding=0.45)
    for quarter, color in enumerate(layout.CLOCKWISE):
        with pen.at(polar(90 * quarter - 45, 0.66), scale=0.45):
            if lit >> color & 1:
                _button(pen, color)
            else:
                pen.shape(color, (0, 0), 0.5, WHITE, _GREY)


def _clock(pen: Pen, seconds: float) -> None:
    """A stopwatch: the sign for a hold."""
    pen.box((-0.25, 0.9), (0.5, 0.4), NIGHT)
    pen.disk((0, 0), 1, NIGHT, WHITE, 0.1)
    pen.text(f"{seconds:g}".replace(".5", "½"), (0, 0), 1.3 if seconds % 1 == 0 else 0.9, WHITE)


def _picture(pen: Pen, name: str) -> None:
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
