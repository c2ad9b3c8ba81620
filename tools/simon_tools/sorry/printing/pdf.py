"""`simon board`: the tiles, the pawns and the rules, as one vector PDF."""

from pathlib import Path

from simon_tools.common.files import write_whole
from simon_tools.common.pen import Pen
from simon_tools.sorry import board
from simon_tools.sorry.printing.pawn_page import draw_pawn_page
from simon_tools.sorry.printing.rules_page import draw_rules_page
from simon_tools.sorry.printing.tile_page import draw_tile_page


def write_board(out: Path, low_ink: bool = False) -> None:
    pen = Pen("Simon Sorry! board, pawns and rules", low_ink)
    for color in board.CLOCKWISE:
        with pen.page():
            draw_tile_page(pen, color)
    for draw_page in (draw_pawn_page, draw_rules_page):
        with pen.page():
            draw_page(pen)
    write_whole(out, pen.pdf())
    print(f"Wrote {out}: the board, its pawns and the rules. Print it at actual size (100%).")
