"""What has to hold for any presses at all."""

from functools import cache, partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simon_dev.soak.episode import Episode
from simon_dev.soak.inspector import FaultError, Inspector
from simon_tools.common.facts import wiring
from support import GREEN, MS, RED, SORRY, STAR_WARS, PoweredToy, flash_with

# Times gather around the rules' thresholds.
TIMES_MS = st.integers(1, 150) | st.builds(
    int.__add__, st.sampled_from([420, 500, 700, 800, 1000, 2000, 3000]), st.integers(-12, 12)
)


def taps(buttons):
    return st.lists(st.tuples(buttons, TIMES_MS, TIMES_MS, st.booleans()), max_size=25)


@settings(max_examples=60)
@given(
    st.sampled_from([None, *range(5)]), st.sampled_from(["original", None]), taps(st.integers(0, 7))
)
def test_nothing_crashes_sticks_on_or_traps_the_player(game, chip, presses):
    toy = PoweredToy(chip=chip, built_in_voice=False)  # the soak has that voice, which is slow here
    inspector = Inspector(toy)
    if game == SORRY:
        toy.join(GREEN, RED).wait(5000)
    elif game is not None:
        toy.pick(game).wait(2000)
    for button, held_ms, gap_ms, stall in presses:
        toy.tap_at(toy.now_us, button, held_ms)
        if stall:
            toy.pico.stall()
        toy.wait(gap_ms)
    toy.wait(3100)
    inspector.check_lights_go_out()
    inspector.check_can_be_left()
    inspector.check()


@cache
def solo_game(*other_presses):
    """Each change of the lights and tones, and their times."""
    toy = PoweredToy().pick(STAR_WARS)
    at = toy.now_us
    for button, held_ms, gap_ms, _ in other_presses:
        at += gap_ms * MS
        toy.pico.call_at(at, partial(toy.pico.drive, wiring.BUTTONS[button], False))
        toy.pico.call_at(at + held_ms * MS, partial(toy.pico.drive, wiring.BUTTONS[button], None))
    toy.solo(5)
    changes = toy.senses.light_log + toy.senses.tone_log
    return [value for _, value in changes], [us for us, _ in changes]


@settings(max_examples=20)
@given(taps(st.integers(4, 6)))
def test_the_other_pad_cannot_change_a_solo_game(presses):
    values, times = solo_game()
    # Tasks sleep in whole ms, so each round may move by less than one.
    assert solo_game(*presses) == (values, pytest.approx(times, abs=5 * MS))


@pytest.mark.parametrize("seed", range(3))
def test_a_short_soak(seed):
    episode = Episode(seed)
    episode.run()
    assert episode.counts["press"] > 200


@pytest.mark.parametrize(("only_ends", "check"), [("_show", "tone"), ("_tone", "lights")])
def test_the_inspector_notices_what_is_left_on(only_ends, check):
    toy = PoweredToy().pick(STAR_WARS)
    inspector = Inspector(toy)
    toy.down(toy.next_playback().colors[0])
    buttons = toy.pico.importer.load("simon.drivers.buttons").Buttons
    buttons.end_echo = lambda self, button: getattr(self, only_ends)(button, 0)

    def inspect():
        inspector.check_lights_go_out()
        inspector.check()

    with pytest.raises(FaultError, match=f"{check} .*left on"):
        inspect()


def test_the_inspector_notices_a_record_that_is_lost_or_never_saved():
    toy = PoweredToy(flash=flash_with("saved.json", {"version": 1, "records": {"star_wars": 7}}))
    inspector = Inspector(toy)
    inspector.check()
    inspector.expect_record("star_wars", 8)
    with pytest.raises(FaultError, match=r"8\} became .*7"):
        inspector.check()
    toy.pico.flash = flash_with("saved.json", {"version": 1})
    with pytest.raises(FaultError, match=r"7\} became \{\}"):
        inspector.check()
