"""`simon board`: the tiles, the pawns and the rules, as one vector PDF."""

import math
from pathlib import Path

from simon_tools.common.facts import COLOR_NAMES
from simon_tools.common.files import write_whole
from simon_tools.common.palette import RGB, WHITE, Rgb, mix
from simon_tools.common.pen import MARGIN, NIGHT, PAGE_WIDTH, PLAIN, Pen
from simon_tools.sorry import board
from simon_tools.sorry.printing import scenery
from simon_tools.sorry.printing.artwork import draw_board
from simon_tools.sorry.printing.rules_page import draw_rules_page

TILE_SIDE = board.SIDE / 2
# Every tile is turned so that the board's center is at its bottom right, and its flap below.
BOARD_CENTER = (MARGIN + TILE_SIDE, 65.0)

_FLAP_DEPTH = 14.0
_FLAP: Rgb = (236, 238, 244)
_CUTTING_LINE: Rgb = (150, 154, 170)
_RULER_LENGTH = 100
_TILE_STEPS = """
1. Print at <b>actual size (100%)</b> on A4 or US Letter, and check the ruler below.
2. Cut around the picture and its gray flap, as one piece.
3. Glue the {neighbor} tile onto the flap, edge to edge with this picture, so that both compass
  stars are whole.
"""

_WIDTH, _FACE = 17.0, 38.0  # of a pawn
_BASE = 2 * math.sqrt(board.PAWN_RADIUS**2 - (_WIDTH / 2) ** 2)  # the deepest that fits a spot
_HALF_LENGTH = _FACE + _BASE
_PER_ROW = 2 * board.PAWNS_EACH
_TOP = 252.0
_NOTES_LEFT = 128.0
_PAWN_NOTES = """
The four tiles, joined.
## Fold a pawn
1. Cut out a strip along its solid outline.
2. Fold it back on the three dashed lines, with the rockets outside.
3. Lay one end over the other and glue them, to make the floor of a tent.
Card stands better than paper. A small coin on the floor steadies either.
"""


def write_board(out: Path, low_ink: bool = False) -> None:
    pen = Pen("Simon Sorry! board, pawns and rules", low_ink)
    for color in board.CLOCKWISE:
        with pen.page():
            _tile_page(pen, color)
    for draw_page in (_pawn_page, draw_rules_page):
        with pen.page():
            draw_page(pen)
    write_whole(out, pen.pdf())
    print(f"Wrote {out}: the board, its pawns and the rules. Print it at actual size (100%).")


def _tile_page(pen: Pen, color: int) -> None:
    """A quarter of the board at true size, with what it takes to cut it out and join it."""
    place = board.CLOCKWISE.index(color)
    neighbor = board.CLOCKWISE[place - 1]
    pen.title(f"Simon Sorry! tile {place + 1} of 4: {COLOR_NAMES[color]}")
    with pen.at(BOARD_CENTER):
        _flap(pen, neighbor)
        pen.clip_to_box((-TILE_SIDE, 0), TILE_SIDE, TILE_SIDE)
        with pen.at((0, 0), -90 * place):
            draw_board(pen)
        if pen.is_low_ink:  # a white sky has no edge to cut along
            pen.box((-TILE_SIDE, 0), (TILE_SIDE, TILE_SIDE), None, _CUTTING_LINE, 0.4)
    steps = _TILE_STEPS.format(neighbor=COLOR_NAMES[neighbor])
    pen.column((MARGIN, BOARD_CENTER[1] - _FLAP_DEPTH - 5), TILE_SIDE, steps)
    draw_ruler(pen)


def _flap(pen: Pen, neighbor: int) -> None:
    outline = [(-TILE_SIDE, 0), (8 - TILE_SIDE, -_FLAP_DEPTH), (-8, -_FLAP_DEPTH), (0, 0)]
    pen.polygon(outline, _FLAP)
    pen.line(outline, NIGHT, 0.2)
    middle = -_FLAP_DEPTH / 2
    label = f"Glue the {COLOR_NAMES[neighbor]} tile here"
    pen.text(label, (-TILE_SIDE / 2, middle), 4, NIGHT, PLAIN)
    for side in (-36, 36):
        pen.shape(neighbor, (side - TILE_SIDE / 2, middle), 4, RGB[neighbor], NIGHT)


def draw_ruler(pen: Pen) -> None:
    with pen.at(((PAGE_WIDTH - _RULER_LENGTH) / 2, MARGIN + 5)):
        pen.line([(0, 0), (_RULER_LENGTH, 0)], NIGHT, 0.25)
        for mark in range(0, _RULER_LENGTH + 1, 10):
            pen.line([(mark, 0), (mark, 2 if mark % 50 else 3.5)], NIGHT, 0.25)
        label = f"{_RULER_LENGTH} mm ({_RULER_LENGTH / 25.4:.2f} in)"
        pen.text(label, (_RULER_LENGTH / 2, -3), 3, NIGHT, PLAIN)


def _pawn_page(pen: Pen) -> None:
    """Strips that fold into tents, beside a picture of the finished board."""
    pen.title("Simon Sorry! pawns")
    for index in range(len(board.CLOCKWISE) * board.PAWNS_EACH):
        row, column = divmod(index, _PER_ROW)
        x = MARGIN + _WIDTH / 2 + column * (_WIDTH + 1.5)
        with pen.at((x, _TOP - _HALF_LENGTH - row * (2 * _HALF_LENGTH + 8))):
            _strip(pen, board.CLOCKWISE[index // board.PAWNS_EACH])
    width = PAGE_WIDTH - MARGIN - _NOTES_LEFT
    with pen.at((_NOTES_LEFT + width / 2, _TOP - width / 2), scale=width / board.SIDE):
        draw_board(pen)
    pen.column((_NOTES_LEFT, _TOP - width - 2), width, _PAWN_NOTES)
    with pen.at((_NOTES_LEFT + width / 2, 70)):
        _side_view(pen)


def _strip(pen: Pen, color: int) -> None:
    """Centered on the fold that becomes the pawn's ridge."""
    left = -_WIDTH / 2
    for turn, label in ((0, "base"), (180, "glue")):
        with pen.at((0, 0), turn):
            pen.box((left, -_HALF_LENGTH), (_WIDTH, _BASE), mix(RGB[color], WHITE, 0.8))
            pen.text(label, (0, -_FACE - _BASE / 2), 3, NIGHT, PLAIN)
            pen.box((left, -_FACE), (_WIDTH, _FACE), RGB[color])
            with pen.at((0, -12.5), scale=11):
                scenery.draw_rocket(pen, color)
            pen.shape(color, (0, -31), 6.2, WHITE, NIGHT)
    for fold in (-_FACE, 0, _FACE):
        pen.line([(left, fold), (-left, fold)], NIGHT, 0.25, dash=1)
    pen.box((left, -_HALF_LENGTH), (_WIDTH, 2 * _HALF_LENGTH), None, NIGHT, 0.25)


def _side_view(pen: Pen) -> None:
    half = _BASE / 2
    pen.line([(half - 2, 1.2), (0.2 - half, 1.2), (0, _FACE), (half, 0), (-half, 0)], NIGHT, 0.6)
    pen.text("A pawn, from the side", (0, -5), 3.2, NIGHT, PLAIN)
