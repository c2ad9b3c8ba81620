"""Lays the card out, in millimeters."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import wrap
from typing import TypeVar

from reportlab.pdfbase.pdfmetrics import stringWidth

from simon_tools.common.files import write_whole
from simon_tools.common.palette import Point
from simon_tools.common.pen import BOLD, MARGIN, NIGHT, PAGE_WIDTH, PLAIN, Pen
from simon_tools.rules import content
from simon_tools.rules.content import Game, Step
from simon_tools.rules.pictures import GREY, PALE, draw_clock, draw_pad, draw_row

_Item = TypeVar("_Item")
_WIDTH = PAGE_WIDTH - 2 * MARGIN
_GAP = 1.6


def write_rules(out: Path) -> None:
    pen = Pen("Simon Station: how to play")
    with pen.page():
        _draw_page(pen)
    write_whole(out, pen.pdf())
    print(f"Wrote {out}: one page to print and keep with the toy. It fits A4 and Letter.")


def _draw_page(pen: Pen) -> None:
    pen.text("SIMON STATION", (PAGE_WIDTH / 2, 264.5), 8, NIGHT, spacing=1.5)
    draw_row(pen, "▲ ●", (48, 264.5), 4)
    draw_row(pen, "★ ■", (PAGE_WIDTH - 48, 264.5), 4)

    _heading(pen, 255.5, "Pick a game", "At “Select game.”, press the bright button.")
    for game in _tiles(pen, content.GAMES_TO_PICK, 252, 4, 55):
        _game(pen, game)

    _heading(pen, 137, "Press and hold", "A stopwatch means: hold for so many seconds.")
    for title, (picture, steps) in _tiles(pen, [*content.SHORT_HOLDS.items()], 133.5, 6, 27):
        _hold(pen, title, picture, steps)
    for title, (picture, steps) in _tiles(pen, [*content.LONG_HOLDS.items()], 106.5, 3, 27):
        _hold(pen, title, picture, steps)
    with pen.at((_WIDTH * 2 / 3, 0)):
        for title, (picture, steps) in _tiles(pen, [*content.TABLE_HOLDS.items()], 106.5, 6, 27):
            _hold(pen, title, picture, steps)

    _heading(pen, 74.5, "What the lights say", "Read left to right. Your pad is the lower one.")
    for meaning, (picture, cue) in _tiles(pen, [*content.LIGHTS.items()], 71, 3, 20.3):
        draw_row(pen, picture, (-17.5, 2.5), 3.3)
        pen.text(meaning, (-17.5, -5), 2.6, NIGHT)
        for moment, lights in enumerate(cue):
            for pad in (0, 1):
                # The far pad faces the other player.
                with pen.at((8.4 * moment, 8 * pad - 4), 180 * pad, 3.8):
                    draw_pad(pen, lights >> 4 * pad)


def _heading(pen: Pen, y: float, title: str, note: str) -> None:
    pen.text(title, (MARGIN + 1 + stringWidth(title, BOLD, 5) / 2, y), 5, NIGHT)
    right = PAGE_WIDTH - MARGIN - 1
    pen.text(note, (right - stringWidth(note, PLAIN, 3) / 2, y), 3, NIGHT, PLAIN)


def _tiles(
    pen: Pen, items: Sequence[_Item], top: float, across: int, height: float
) -> Iterator[_Item]:
    """Draws a tile for each item, and yields it with the origin in that tile's middle."""
    width = _WIDTH / across
    for index, item in enumerate(items):
        row, column = divmod(index, across)
        with pen.at((MARGIN + (column + 0.5) * width, top - (row + 0.5) * height)):
            size = width - _GAP, height - _GAP
            pen.box((-size[0] / 2, -size[1] / 2), size, PALE, GREY, 0.2, rounding=2.5)
            yield item


def _game(pen: Pen, game: Game) -> None:
    pen.text(game.name, (0, 23), 3.5, NIGHT)
    people = [
        "person" if count <= game.players[0] else "maybe"
        for count in range(1, game.players[-1] + 1)
    ]
    draw_row(pen, " ".join(people), (0, 17.3), 2.6)
    _steps(pen, game.steps, (0, 6.8), 6.8 if len(game.steps) == 1 else 5.2)
    pen.line([(-20, -5.5), (20, -5.5)], GREY, 0.2)
    rows = game.picture.split("/")
    for index, row in enumerate(rows):
        size = 2.6 if len(rows) < 3 else 2.3
        draw_row(pen, row, (0, -13.8 + ((len(rows) - 1) / 2 - index) * size * 2.2), size)
    for index, words in enumerate(reversed(wrap(game.how, 28))):
        pen.text(words, (0, -24.3 + 2.8 * index), 2.6, NIGHT, PLAIN)


def _hold(pen: Pen, title: str, picture: str, steps: list[Step]) -> None:
    is_wide = len(steps) > 1
    pen.text(title, (0, 9.8), 3.2, NIGHT)
    draw_row(pen, picture, (-26 if is_wide else -8.3, 1), 2.4 if " " in picture else 3.3)
    _steps(pen, steps, (4.5, 1), 4.8 if is_wide else 6)


def _steps(pen: Pen, steps: list[Step], middle: Point, size: float) -> None:
    pitch = 2.75 * size
    for index, step in enumerate(steps):
        with pen.at((middle[0] + (index - (len(steps) - 1) / 2) * pitch, middle[1])):
            with pen.at((0, 0), scale=size):
                draw_pad(pen, step.buttons | step.buttons >> 4)
            pen.text(step.label, (0, -size - (5 if step.seconds else 2.2)), 2.5, NIGHT, PLAIN)
            if index:
                draw_row(pen, "arrow", (-pitch / 2, 0), size / 2.8)
            if step.seconds:
                with pen.at((0, -size - 1), scale=2.5):
                    draw_clock(pen, step.seconds)
