from random import Random

import pytest

from play.ways_in import answer, pick_more
from simon_tools.common.facts import layout, lines
from simon_tools.play.tabletop import Phase, Tabletop
from simon_tools.play.window.flights import Flights
from simon_tools.play.window.panels import next_step
from simon_tools.sim.rig.senses import Words
from simon_tools.sorry import board
from simon_tools.sorry.referee import Pawn, Referee

GREEN, RED, YELLOW, BLUE = layout.COLORS


@pytest.fixture
def table(toy):
    """Blue and green have joined, and green has just been called."""
    table, rig = Tabletop(toy), toy.rig
    rig.next_line("Select game.")
    assert table.phase is Phase.PUT_AWAY
    rig.tap(4)
    rig.next_line("Press your color.")
    rig.tap(BLUE, then_ms=1500)
    assert (table.phase, table.players, len(table.places)) == (Phase.JOINING, [BLUE], 3)
    rig.tap(4 + GREEN)
    rig.next_line(lines.HOW_TO_SORRY)
    rig.next_line("Green.")
    assert table.phase is Phase.PATTERN
    return table


def earn_a_call(toy, table):
    """Slips on purpose in a long pattern, to keep the game short."""
    rig = toy.rig
    while table.phase is Phase.PATTERN:
        rig.wait(1000)
        rig.skip_cues()
        rig.tap(table.player)
        colors = rig.next_playback().colors
        rig.repeat(colors if len(colors) < 4 else [(colors[0] + 1) % 4], layout.NABOO)
        rig.wait(3000)


def offer(toy, table, line, places):
    table.referee = Referee(table.players, places)
    toy.rig.senses.notice_words(Words(toy.rig.now_us, line, "chip"))


def test_a_whole_game_is_played_by_clicks_and_then_a_rematch(toy, table):
    random, turns = Random(1), []
    while True:
        earn_a_call(toy, table)
        turns.append(table.player)
        if table.moves:
            move = random.choice(table.moves)
            spaces = [way.origin for way in move.bumps if table.call == lines.SORRY]
            for space in spaces or [way.origin for way in move.journeys]:
                table.click(space)
            assert all(table.places[w.pawn] is w.destination for w in move.journeys + move.bumps)
        if table.referee.winner is not None:
            break
        toy.rig.tap(table.player, then_ms=600)
    assert set(turns) == {GREEN, BLUE}
    toy.rig.tap(table.referee.winner, ms=3200)
    toy.rig.next_line("Try again?")
    assert (table.phase, table.player) == (Phase.OVER, table.referee.winner)
    toy.rig.tap(GREEN, then_ms=1000)
    assert (table.phase, table.player, table.players) == (Phase.PATTERN, GREEN, [GREEN, BLUE])
    assert all(space is board.START[pawn.color] for pawn, space in table.places.items())


def test_a_call_that_is_repeated_earns_no_second_move(toy, table):
    earn_a_call(toy, table)
    table.confirm()
    toy.rig.skip_cues()
    toy.rig.tap(RED)
    toy.rig.next_line(table.call)
    assert table.moves == ()


def test_the_game_outlasts_sleep_but_not_off(toy, table):
    offer(toy, table, lines.move(2), {})
    table.confirm()
    places = dict(table.places)
    toy.rig.wait(200_000)
    toy.rig.tap(RED, then_ms=3000)
    assert (table.places, table.player) == (places, GREEN)
    toy.rig.down(0, 1, 2, 3)
    toy.rig.wait(2500)
    toy.rig.up(0, 1, 2, 3)
    toy.rig.wait(100)
    toy.rig.tap(RED, then_ms=3000)
    assert (table.phase, table.places) == (Phase.PUT_AWAY, {})


def test_a_move_that_is_still_owed_is_made_when_the_turn_passes(toy, table):
    offer(toy, table, lines.move(3), {})
    toy.rig.senses.notice_words(Words(toy.rig.now_us, lines.COLOR[BLUE], "chip"))
    assert table.places[Pawn(GREEN, 0)] is board.ROUTE[GREEN][3]
    assert (table.player, table.moves) == (BLUE, ())


def test_a_move_is_made_by_its_pawn_or_its_landing_and_by_nothing_else(toy, table):
    route = board.ROUTE[GREEN]
    offer(toy, table, lines.move(2), {Pawn(GREEN, 0): route[5]})
    table.click(route[6])
    assert len(table.moves) == 2
    table.point_at(route[0])
    assert table.focus.journeys[0].pawn == Pawn(GREEN, 1)
    table.click(route[7])
    assert (table.places[Pawn(GREEN, 0)], table.phase) == (route[7], Phase.MOVED)


def test_a_switch_takes_two_clicks_and_the_first_can_be_taken_back(toy, table):
    one, two, three = board.TRACK[2:5]
    offer(toy, table, lines.SWITCH, {Pawn(GREEN, 0): one, Pawn(BLUE, 0): two, Pawn(BLUE, 1): three})
    for space in (one, one, two):
        table.click(space)
    assert (table.picked, table.phase) == (two, Phase.CHOOSING)
    table.click(three)
    assert (table.places[Pawn(BLUE, 0)], table.places[Pawn(GREEN, 0)]) == (three, one)


def test_a_call_that_no_pawn_can_obey_offers_nothing(toy, table):
    offer(toy, table, lines.SORRY, {})
    table.confirm()
    assert table.phase is Phase.NO_MOVE


def test_a_bumped_pawn_waits_for_the_slide_to_reach_it():
    slide, mover, victim = board.SLIDE[GREEN], Pawn(GREEN, 0), Pawn(BLUE, 0)
    before = board.ROUTE[GREEN][board.ROUTE[GREEN].index(slide[0]) - 1]
    referee = Referee([GREEN, BLUE], {mover: before, victim: slide[-1]})
    move = next(m for m in referee.legal_moves(GREEN, lines.move(1)) if m.bumps)
    flights, frames = Flights(), []
    flights.add(move, 0)
    for ms in range(0, round(flights.ends_at * 1000) + 20, 10):
        pair = (mover, slide[-1]), (victim, board.START[BLUE])
        frames.append([flights.pose(pawn, space, ms / 1000).point for pawn, space in pair])
    assert frames[0] == [before.center, slide[-1].center]
    assert frames[-1] == [slide[-1].center, board.START[BLUE].spot(0)]
    assert all(slide[-1].center in points for points in frames)


@pytest.mark.parametrize("claimant", [GREEN, 4 + BLUE])
def test_nobody_wins_with_a_pawn_still_out(toy, table, claimant):
    color, home = claimant % 4, board.HOME[claimant % 4]
    table.referee = Referee(table.players, {Pawn(color, 0): home, Pawn(color, 1): home})
    toy.press("key", claimant)
    toy.rig.wait(3500)
    assert "has 1 rocket still to bring home" in next_step(table)
    toy.rig.wait(5000)
    assert (table.phase, table.player, table.refused) == (Phase.PATTERN, GREEN, None)
    assert toy.state.has_board_game


def test_the_loser_cannot_claim_a_game_that_is_won(toy, table):
    table.referee = Referee(table.players, {Pawn(BLUE, n): board.HOME[BLUE] for n in range(3)})
    for color in (GREEN, BLUE):
        toy.rig.tap(color, ms=3500)
    assert toy.rig.next_line(*lines.COLOR_WINS).line == lines.COLOR_WINS[BLUE]


def test_another_game_that_gathers_players_gets_no_board(toy):
    table = Tabletop(toy)
    pick_more(toy, RED)
    answer(toy, lines.PRESS_YOUR_COLOR, GREEN, BLUE)
    toy.rig.next_playback()
    assert (table.phase, table.places, toy.state.has_board_game) == (Phase.PUT_AWAY, {}, False)
