"""All that the window learns from what the firmware declares."""

from play.ways_in import BLUE, GREEN, RED, YELLOW, answer, set_pilots, start_sorry
from simon_tools.common.facts import lines
from simon_tools.play.live_toy import LiveToy
from simon_tools.play.state import Battle
from simon_tools.sim.bench.bench import Bench
from simon_tools.sim.rig.chip import CLONES


def test_the_menu_is_open_before_any_word_and_through_a_change_of_volume():
    toy = LiveToy(Bench(), habits=CLONES["original"])  # which takes a while to start
    state = toy.state
    assert (state.question, toy.state.pilots) == (None, {})
    answer(toy, lines.SELECT_GAME)
    assert not toy.rig.senses.cues
    answers = state.answers
    assert [answers[button] for button in (0, 3, 7)] == [
        lines.STAR_WARS_SIMON,
        lines.ULTIMATE_SIMON,
        lines.SIMON_SORRY,
    ]
    toy.rig.down(RED, BLUE)
    toy.rig.next_line(lines.LOUDER)
    assert (state.line, state.answers, toy.state.game) == (lines.LOUDER, answers, None)


def test_a_solo_game_from_its_playback_to_its_end(toy):
    state = toy.state
    set_pilots(toy, RED, 4 + BLUE, 4 + BLUE)
    assert state.pilots == {0: (lines.PADAWAN,), 1: (lines.DROID, lines.LEVELS[1])}
    answer(toy, lines.SELECT_GAME, GREEN)
    toy.rig.next_line(lines.PADAWAN)
    toy.rig.wait_for(lambda: state.game.battle.goal, step_ms=100)
    game = state.game
    assert (game.key, game.name, game.is_in_force) == ("star_wars", lines.STAR_WARS_SIMON, False)
    assert (game.record, game.lives) == ("none", {0: 3})
    assert game.battle == Battle(round=1, goal=8, said=game.battle.said)
    assert state.pilots == {0: (lines.PADAWAN,)}
    toy.rig.next_playback()
    assert game.battle.has_judged
    toy.rig.next_line(lines.TRY_AGAIN)
    assert game.phase == "over"
    toy.rig.tap(YELLOW)
    assert state.game is None


def test_two_padawans_lose_their_own_lives(toy):
    set_pilots(toy, RED, 4 + RED)
    answer(toy, lines.SELECT_GAME, RED)
    answer(toy, lines.USE_THE_FORCE, YELLOW)
    (pad,) = toy.rig.next_playback().pads
    toy.rig.next_line(lines.LIVES_LEFT[0])
    assert toy.state.game.lives == {pad: 1, 1 - pad: 2}


def test_practice_and_the_force(toy):
    answer(toy, lines.SELECT_GAME, RED)
    answer(toy, lines.USE_THE_FORCE, GREEN)
    answer(toy, lines.PRACTICE, GREEN)
    assert toy.state.game.phase == "practice"
    toy.rig.next_line(lines.CHALLENGE_SIMON)
    assert (toy.state.game.phase, toy.state.game.is_in_force) == ("battle", True)


def test_joining(toy):
    answer(toy, lines.SELECT_GAME, 4)
    assert (toy.state.game.phase, toy.state.pilots) == ("joining", {})


def test_a_claim_then_sleep_then_off(toy):
    state = toy.state
    start_sorry(toy)
    toy.rig.down(4 + RED)
    toy.rig.wait(1200)
    assert (state.ticked, state.game.colors) == ({4 + RED}, (GREEN, RED))
    toy.rig.up(4 + RED)
    toy.rig.wait(181_000)
    assert (state.is_asleep, state.is_off, state.game.key) == (True, False, "sorry")
    toy.rig.tap(YELLOW)
    toy.rig.down(0, 1, 2, 3)
    toy.rig.wait(700)
    assert state.ticked == set()
    toy.rig.wait(700)
    assert state.ticked == {0, 1, 2, 3}
    toy.rig.wait(1000)
    assert (state.is_off, state.game, state.pilots) == (True, None, {})
