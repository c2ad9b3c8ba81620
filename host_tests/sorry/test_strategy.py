from random import Random

from simon_tools.common.facts import layout, lines
from simon_tools.sorry import board
from simon_tools.sorry.referee import Pawn, Referee
from simon_tools.sorry.strategy import choose_move

GREEN, RED, YELLOW, BLUE = layout.COLORS
MINE, MY_OTHER, REDS, BLUES = Pawn(GREEN, 0), Pawn(GREEN, 1), Pawn(RED, 0), Pawn(BLUE, 0)
WAY = board.ROUTE[GREEN]


def choice(places, call, seed=0):
    return choose_move(Referee(layout.COLORS, places), GREEN, call, Random(seed))


def test_no_move_when_the_turn_is_lost():
    assert choice({}, lines.SWITCH) is None


def test_bumps_a_rival_when_it_can():
    move = choice({MINE: WAY[20], REDS: WAY[2]}, lines.move(2))
    assert [way.pawn for way in move.bumps] == [REDS]


def test_does_not_sweep_its_own_pawn_off_a_slide():
    slide = board.SLIDE[GREEN]
    move = choice({MINE: WAY[WAY.index(slide[0]) - 1], MY_OTHER: slide[2]}, lines.move(1))
    assert move.bumps == ()


def test_makes_its_only_move_even_at_a_loss():
    move = choice({MINE: WAY[27], REDS: WAY[2]}, lines.SWITCH)
    assert move.journeys[0].destination is WAY[2]


def test_switches_toward_its_own_entry():
    move = choice({MINE: WAY[1], REDS: WAY[9], BLUES: WAY[27]}, lines.SWITCH)
    assert {way.pawn: way.destination for way in move.journeys} == {MINE: WAY[27], BLUES: WAY[1]}
