"""The one page of rules that lies beside the board."""

from simon_tools.common.facts import COLOR_NAMES
from simon_tools.common.palette import SHAPE_NAMES, bearing
from simon_tools.common.pen import MARGIN, NIGHT, PAGE_WIDTH, PLAIN, Pen
from simon_tools.sorry import board
from simon_tools.sorry.printing.artwork import draw_board

_GUTTER = 8.0
_COLUMN_WIDTH = (PAGE_WIDTH - 2 * MARGIN - _GUTTER) / 2
_COLUMN_TOP = 206.0
_KEY_HEIGHT, _KEY_RADIUS = 234.0, 14.0

_ORDER = ", ".join(f"{COLOR_NAMES[color]} {SHAPE_NAMES[color]}" for color in board.CLOCKWISE)
_WITH_THE_TOY = f"""
## Get ready
1. Stand the toy in the middle of the board. Choose a color each, and put its three pawns on its
  start planet.
2. At “Select game”, press any button on the Trade Federation pad. From now on, use whichever pad is
  nearer.
3. At “Press your color”, everyone presses theirs. Once two or more are in, five seconds with no
  newcomer start the game.
The toy calls the players in this order: {_ORDER}.
## Your turn
1. <b>Answer.</b> When the toy names your color, press it.
2. <b>Watch, then copy</b> the pattern of lights. You have three seconds for each press.
3. <b>Move.</b> Copy it right and the toy makes a call: a number, “Sorry!” or “Switch!”. Take as
  long as you like. To hear the call again, press a color that is not yours.
4. <b>Hand over.</b> Tap your color when you have moved, or if you cannot.
Everybody works on the same pattern, and whoever copies it makes it one light longer for the next
  player. <b>Slip up</b> and the toy buzzes: you stay put, and it goes straight on to the next
  player, with a fresh pattern of one light.
## Winning
Land your third pawn at home and you win. The toy cannot see the board, so tell it: <b>hold your
  color down for three seconds</b>, at any time but during a pattern. It ticks, then cheers you. At
  “Try again?”, green starts a rematch and yellow goes back to the menu.
"""
_ON_THE_BOARD = """
## The calls
<b>A number.</b> Take one of your pawns that many spaces clockwise. Any number gets a pawn out of
  start: count your FIRST space as one. Hop over other pawns, counting the spaces they stand on.
<b>“Sorry!”</b> Pick a rival pawn anywhere on the orbit and send it back to its start. A pawn from
  your own start takes its space, so you need one there.
<b>“Switch!”</b> Swap any two pawns on the orbit. Neither has to be yours.
If there is a way to obey the call you must, even when it hurts. If there is none, nothing moves.
## Where you land
<b>On a rival:</b> bump it back to its start.
<b>On a pawn of your own:</b> not allowed, even on a slide's triangle. Only start and home hold more
  than one pawn.
<b>On the triangle of your own slide:</b> zoom to its END. Every pawn from the triangle to the END
  is swept back to its start, your own too. Only a number sets off a slide, never “Sorry!” or
  “Switch!”. Other colors' slides are plain spaces to you.
## Coming home
From your ENTRY space, turn off the orbit into your three SAFE spaces. No rival may follow, and no
  bump, “Sorry!” or “Switch!” reaches you there. You need no exact number for home: any that gets
  you there will do.
FIRST and ENTRY spaces are part of the orbit: anyone may stop on them, and nobody is safe there. A
  pawn that is switched past its ENTRY has to go around again.
## Taking a break
Left alone for three minutes, the toy dozes off. Any button wakes it, and it carries on with the
  same turn.
"""


def draw_rules_page(pen: Pen) -> None:
    pen.title("How to play Simon Sorry!")
    aim = "Two to four pilots race to bring their three rockets around the orbit and home."
    pen.text(aim, (PAGE_WIDTH / 2, 256), 3.7, NIGHT, PLAIN)
    _key(pen)
    pen.column((MARGIN, _COLUMN_TOP), _COLUMN_WIDTH, _WITH_THE_TOY)
    pen.column((MARGIN + _COLUMN_WIDTH + _GUTTER, _COLUMN_TOP), _COLUMN_WIDTH, _ON_THE_BOARD)


def _key(pen: Pen) -> None:
    """Close-ups of the board itself, in the order that a pawn meets them."""
    color = board.CLOCKWISE[1]
    close_ups = {
        "Start": board.START[color],
        "First space": board.LAUNCH[color],
        "Slide's triangle": board.SLIDE[color][0],
        "Entry": board.ENTRY[color],
        "Safety zone": board.SAFETY[color][1],
        "Home": board.HOME[color],
    }
    pitch = (PAGE_WIDTH - 2 * MARGIN) / len(close_ups)
    for index, (label, space) in enumerate(close_ups.items()):
        x = MARGIN + pitch * (index + 0.5)
        pen.text(label, (x, _KEY_HEIGHT - _KEY_RADIUS - 4), 3.1, NIGHT)
        scale = _KEY_RADIUS / (space.radius + 6)
        with pen.at((x, _KEY_HEIGHT), 180 - bearing(space.center), scale):
            pen.clip_to_disk((0, 0), _KEY_RADIUS / scale)
            with pen.at((-space.center[0], -space.center[1])):
                draw_board(pen)
