"""Sleep, off, stuck buttons and the battery."""

from itertools import pairwise

import pytest

from simon_tools.common.facts import wiring
from simon_tools.sim.bench.hardware.pins import Pin
from support import (
    BLUE,
    CHALLENGE,
    GREEN,
    MS,
    NO,
    RED,
    STAR_WARS,
    TONES,
    ULTIMATE,
    YES,
    PoweredToy,
    wrong,
)

IDLE_MS = 180_000
HOUR_MS = 3_600_000
VOICE_PINS = (wiring.VOICE_POWER, wiring.VOICE_TX, wiring.VOICE_RX, wiring.VOICE_BUSY)


def is_latched(toy):
    return toy.pico.is_high(wiring.POWER_LATCH)


def assert_resting(toy):
    assert toy.pico.is_asleep
    assert toy.shown == (0, 0)
    assert not toy.chip.playing
    assert not toy.pico.is_high(wiring.AMPLIFIER)
    for gpio in VOICE_PINS:
        assert not toy.pico.is_high(gpio)
        assert toy.pico.hardware.pins[gpio].pull != Pin.PULL_UP


PLACES = {
    "menu": lambda toy: toy.reply("Select game.", STAR_WARS),
    "try again": lambda toy: toy.pick(STAR_WARS),
    "challenge": lambda toy: toy.pick(CHALLENGE),
    "race": lambda toy: toy.pick(ULTIMATE),
    "joining": lambda toy: toy.join(RED),
}


@pytest.mark.parametrize("chip", ["original", "always-powered"])
@pytest.mark.parametrize("place", PLACES)
def test_three_minutes_with_no_press_bring_sleep_and_a_press_the_menu(place, chip):
    toy = PLACES[place](PoweredToy(chip=chip))
    pressed = toy.press_log[-2][0]
    toy.wait_till(pressed + (IDLE_MS - 1) * MS)
    assert toy.pico.is_high(wiring.VOICE_POWER)
    toy.wait(2)  # the scheduler counts whole milliseconds
    assert toy.shown == (0, 0)
    toy.wait(400)
    assert_resting(toy)
    toy.skip_cues()
    assert toy.words_within(HOUR_MS * 2) == []
    assert is_latched(toy)
    toy.down(4 + BLUE)
    assert toy.shown == (0, 0)
    toy.wait(2000)
    toy.up(4 + BLUE)
    assert toy.next_words(2) == ["Select game.", "Star Wars Simon."]
    assert toy.senses.cues[-1].is_spoken


@pytest.mark.parametrize("chip", ["original", "always-powered"])
def test_after_waking_the_chip_says_the_first_word(chip):
    toy = PoweredToy(chip=chip)
    toy.words_within(IDLE_MS + 1000)
    toy.tap(0)
    assert toy.next_line("Select game.", ms=2500).voice == "chip"


@pytest.mark.parametrize("into_the_question_ms", range(0, 1500, 60))
def test_a_chip_with_no_power_switch_is_stopped_whatever_it_was_doing(into_the_question_ms):
    toy = PoweredToy.with_habits(always_powered=True, command_gap_ms=100, busy_delay_ms=300)
    toy.reply("Select game.", STAR_WARS).wait(into_the_question_ms)
    toy.down(0, 1, 2, 3)
    toy.wait(2400)
    clips = len(toy.clip_log)
    toy.wait(3000)
    assert (len(toy.clip_log), toy.chip.playing) == (clips, None)


def test_beside_a_usb_host_the_toy_sleeps_all_the_same():
    toy = PoweredToy()
    toy.pico.has_usb_host = True
    toy.wait(IDLE_MS + 100)
    toy.skip_cues()
    assert (toy.words_within(20_000), toy.shown) == ([], (0, 0))
    toy.tap(0)
    assert toy.next_words(1) == ["Select game."]


@pytest.mark.parametrize("asleep_ms", [1000, 9 * 60_000, 17.9 * 60_000, 3.9 * HOUR_MS])
def test_simon_sorry_resumes_at_the_same_turn_and_says_it_again(asleep_ms):
    toy = PoweredToy().join(GREEN, RED)
    call = toy.earn_call(GREEN)
    for last_said, lights in ((call, 0), ("Red.", 0x22)):
        toy.wait(IDLE_MS + asleep_ms)
        assert_resting(toy)
        toy.skip_cues()
        color = GREEN if last_said == call else RED
        toy.tap(color, ms=3500 if lights else 100)
        assert toy.next_words(1) == [last_said]
        assert toy.words_within(10_000) == []
        assert toy.senses.lights == lights
        toy.down(color)
        assert toy.senses.hz == TONES[color]
        toy.wait(100)
        toy.up(color)
    released = toy.now_us
    playback = toy.next_playback()
    assert (len(playback.colors), playback.us - released) == (2, 800 * MS)


def test_a_finished_simon_sorry_game_does_not_resume():
    toy = PoweredToy().join(GREEN, RED)
    toy.hear("Green.")
    toy.tap(RED, ms=3100)
    toy.words_within(IDLE_MS + 1000)
    toy.tap(YES)
    assert toy.next_words(1) == ["Select game."]


@pytest.mark.parametrize("days_off", [0, 7, 13])
def test_four_hours_asleep_turn_the_toy_off_and_the_game_is_forgotten(days_off):
    toy = PoweredToy().join(GREEN, RED)
    toy.wait_till(toy.press_log[-2][0] + (IDLE_MS + 4 * HOUR_MS - 1) * MS)
    assert is_latched(toy)
    toy.wait(400)
    assert not is_latched(toy)
    toy.words_within(days_off * 24 * HOUR_MS)
    toy.tap(RED)
    assert is_latched(toy)
    assert len(toy.pick(STAR_WARS).solo(2)) == 2


@pytest.mark.parametrize("pad", [0, 4])
@pytest.mark.parametrize("place", [*PLACES, "sorry"])
@pytest.mark.parametrize(("held_ms", "is_off"), [(1999, False), (2000, True)])
def test_holding_a_whole_pad_for_2_s_turns_the_toy_off(held_ms, is_off, place, pad):
    toy = PoweredToy().join(GREEN, RED) if place == "sorry" else PLACES[place](PoweredToy())
    toy.wait(7000)
    toy.bounce_ms = (1, 2) if is_off else ()
    for color in range(4):
        toy.wait(100)
        toy.down(pad + color)
    toy.wait(held_ms)
    toy.up(*toy.held)
    toy.wait(1000)
    assert is_latched(toy) != is_off
    if is_off:
        assert_resting(toy)
        toy.skip_cues()
        toy.tap(RED)
        assert toy.next_words(1) == ["Select game."]
    assert toy.stored() is None, "the volume should not have changed"


def test_four_buttons_across_the_pads_do_not_turn_it_off():
    toy = PoweredToy().reply("Select game.", STAR_WARS)
    toy.down(0, 1, 2, 7)
    toy.wait(3000)
    assert is_latched(toy)


def test_turning_off_as_a_game_ends_keeps_its_record():
    toy = PoweredToy().pick(STAR_WARS)
    toy.solo(5)
    first = toy.next_playback().colors[0]
    toy.down(wrong(first), *range(4))
    toy.wait(2400)
    assert (is_latched(toy), toy.stored()["records"]["star_wars"]) == (False, 5)


def test_a_button_that_is_down_at_power_on_is_ignored_until_it_comes_up():
    toy = PoweredToy(held=[STAR_WARS])
    toy.hear("Select game.")
    toy.up(STAR_WARS)
    assert toy.next_words(1) == ["Star Wars Simon."]
    toy.tap(STAR_WARS)
    assert toy.next_words(1) == ["Select a level."]


def blinks_of(toy, button, ms):
    start = len(toy.senses.light_log)
    toy.wait(ms)
    lit = [mask >> button & 1 for _, mask in toy.senses.light_log[start - 1 :]]
    return sum(now > before for before, now in pairwise(lit))


@pytest.mark.parametrize("from_power_on", [False, True])
def test_a_stuck_button_blinks_three_times_and_blocks_neither_menus_nor_sleep(from_power_on):
    stuck = 4 + RED
    toy = PoweredToy(held=[stuck] if from_power_on else []).reply("Select game.", CHALLENGE)
    since = 0 if from_power_on else toy.now_us
    toy.down(stuck)
    toy.wait_till(since + 29_999 * MS)
    assert not toy.senses.lights >> stuck & 1
    assert blinks_of(toy, stuck, 1300) == 3
    assert blinks_of(toy, stuck, 40_000) == 0
    toy.tap(4 + NO, ms=700)
    toy.hear("Challenge Simon.")
    toy.words_within(IDLE_MS)
    assert_resting(toy)
    toy.tap(0)
    assert toy.next_words(1) == ["Select game."]


@pytest.mark.parametrize("stuck", [GREEN, 4 + BLUE])
def test_the_first_and_the_last_button_are_named_when_stuck(stuck):
    toy = PoweredToy(held=[stuck]).join(RED)
    toy.wait_till(29_999 * MS)
    assert blinks_of(toy, stuck, 1300) == 3
    shown = {mask for us, mask in toy.senses.light_log if us > 29_999 * MS}
    assert shown == {0x22, 0x22 | 1 << stuck}  # beside the light of the player who joined


def test_a_stuck_answer_falls_silent_answers_nothing_and_works_again_once_up():
    toy = PoweredToy().reply("Select game.", STAR_WARS)
    toy.hear("Select a level.")
    toy.down(GREEN)
    toy.wait(29_999)
    assert toy.senses.hz
    toy.wait(2)
    assert not toy.senses.hz
    toy.wait(2000)
    toy.up(GREEN)
    toy.wait(100)
    assert "Use the Force?" not in [cue.text for cue in toy.senses.cues]
    toy.tap(GREEN)
    assert toy.next_line("Use the Force?", ms=1000)


def test_a_game_goes_on_when_its_last_press_sticks():
    toy = PoweredToy().pick(STAR_WARS)
    toy.down(toy.next_playback().colors[0])
    pressed = toy.now_us
    toy.wait(30_790)
    assert toy.senses.hz == 0
    toy.wait_for(lambda: toy.senses.hz)
    assert toy.now_us - pressed == 30_800 * MS


@pytest.mark.parametrize("model", ["pico", "pico_w"])
@pytest.mark.parametrize(
    ("millivolts", "warns"), [(4700, False), (3510, False), (3490, True), (3210, True), (30, False)]
)
def test_weak_cells_are_announced_between_games_once_after_each_waking(millivolts, warns, model):
    toy = PoweredToy(model=model).pick(STAR_WARS)
    toy.pico.supply_mv = millivolts
    toy.solo(2)
    toy.hear("You reached two.")
    assert toy.next_words(1) == ["Battery low." if warns else "Try again?"]
    toy.reply("Yes.", YES).reply("Try again?", NO)
    assert "Battery low." not in toy.words_within(IDLE_MS + 1000)
    toy.tap(0)
    assert toy.next_words(1) == ["Battery low." if warns else "Select game."]
    assert is_latched(toy)


def test_weak_cells_are_announced_at_power_on():
    toy = PoweredToy()
    toy.pico.supply_mv = 3300
    assert toy.next_words(2) == ["Battery low.", "Select game."]


@pytest.mark.parametrize("model", ["pico", "pico_w"])
@pytest.mark.parametrize("place", [*PLACES, "sorry"])
def test_spent_cells_turn_the_toy_off_wherever_it_is(place, model):
    toy = PoweredToy(model=model)
    toy.join(GREEN, RED).next_line("Green.") if place == "sorry" else PLACES[place](toy)
    toy.pico.supply_mv = 3190
    assert toy.words_within(8000)[-1] == "Battery low."
    assert not is_latched(toy)
    assert_resting(toy)


def test_spent_cells_lose_no_record():
    toy = PoweredToy().pick(STAR_WARS)
    toy.solo(5, then_miss=True)
    toy.pico.supply_mv = 3000
    toy.wait_for(lambda: not is_latched(toy), step_ms=100)
    toy.pico.supply_mv = 4700
    assert toy.power_cycle().more(BLUE).next_words(2) == ["Star Wars Simon.", "Five."]


def test_a_dip_of_the_supply_turns_nothing_off():
    toy = PoweredToy()
    for _ in range(5):
        toy.pico.supply_mv = 2900
        toy.wait(3900)
        toy.pico.supply_mv = 3600
        toy.wait(2100)
    assert is_latched(toy)


def test_cells_that_fail_during_sleep_turn_the_toy_off_within_the_hour():
    toy = PoweredToy()
    toy.wait(IDLE_MS + 1000)
    toy.pico.supply_mv = 3100
    toy.wait(HOUR_MS)
    assert not is_latched(toy)


def hold_power(toy, ms, then_ms=500):
    toy.pico.drive(wiring.POWER_BUTTON, False)
    toy.wait(ms)
    toy.pico.drive(wiring.POWER_BUTTON, None)
    toy.wait(then_ms)


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(("held_ms", "is_off"), [(999, False), (1000, True)])
def test_holding_power_for_1_s_turns_the_toy_off(place, held_ms, is_off):
    toy = PLACES[place](PoweredToy())
    hold_power(toy, held_ms)
    assert is_latched(toy) != is_off
    assert toy.pico.is_high(wiring.AMPLIFIER) != is_off


@pytest.mark.parametrize("in_sorry", [False, True])
def test_power_wakes_a_sleeping_toy_and_turns_it_off_if_held_on(in_sorry):
    toy = PoweredToy().join(GREEN, RED) if in_sorry else PoweredToy()
    toy.words_within(IDLE_MS + 1000)
    hold_power(toy, 100)
    assert toy.next_words(1) == ["Green." if in_sorry else "Select game."]
    toy.words_within(IDLE_MS + 1000)
    hold_power(toy, 1100)
    assert not is_latched(toy)


def test_the_hold_of_power_that_turns_the_toy_on_does_not_turn_it_off():
    toy = PoweredToy()
    hold_power(toy, 3000)
    assert is_latched(toy)
    hold_power(toy, 1000)
    assert not is_latched(toy)
    hold_power(toy, 3000)
    assert is_latched(toy)


def test_a_tap_of_power_is_no_press_in_a_game():
    toy = PoweredToy().pick(STAR_WARS)
    (color,) = toy.next_playback().colors
    hold_power(toy, 100)
    toy.tap(color)
    assert toy.words_until_playback()[0] == []
