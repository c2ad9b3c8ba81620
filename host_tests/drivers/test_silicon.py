"""What real chips do that ideal ones would not: a filter, erratum E9, and USB in lightsleep."""

import pytest

from simon_tools.common.facts import wiring
from simon_tools.sim.rig.players import Match, Players
from support import MS, PoweredToy

IDLE_MS = 181_000
VBUS = 24


@pytest.mark.parametrize(("millivolts", "first"), [(4700, "Select game."), (3400, "Battery low.")])
def test_the_battery_is_read_after_its_filter_has_settled(millivolts, first):
    toy = PoweredToy()
    toy.pico.supply_mv = millivolts
    assert toy.next_words(1) == [first]


def story(model, chip):
    toy = PoweredToy(model=model, chip=chip)
    Players(toy, Match("counterattack"), seed=1).play()
    senses = toy.senses
    return [[what for _, what in log] for log in (senses.light_log, senses.tone_log)], [
        (cue.text, cue.voice) for cue in senses.cues
    ]


@pytest.mark.parametrize("chip", ["original", None])
def test_a_pico_2_plays_the_same_game(chip):
    assert story("pico2", chip) == story("pico", chip)


@pytest.mark.parametrize("model", ["pico", "pico2"])
def test_a_missing_chip_is_not_waited_for_after_busy_was_pulled_up(model):
    toy = PoweredToy(model=model, chip=None)
    toy.hear("Select game.")
    toy.pico.soft_reset()
    restarted_us = toy.now_us
    assert toy.next_line("Select game.").us - restarted_us < 1000 * MS


def asleep(model):
    toy = PoweredToy(model=model)
    toy.wait(IDLE_MS)
    toy.skip_cues()
    assert toy.pico.is_asleep
    return toy


def test_no_pin_of_a_sleeping_pico_2_feeds_the_unpowered_chip():
    pins = asleep("pico2").pico.hardware.pins
    assert not any(pins[n].is_pad_high for n in (wiring.VOICE_BUSY, wiring.VOICE_RX))


@pytest.mark.parametrize("model", ["pico", "pico2"])
def test_usb_keeps_a_sleeping_toy_out_of_lightsleep_so_that_a_pc_can_find_it(model):
    toy = asleep(model)
    toy.pico.drive(VBUS, True)
    for _ in range(50):
        toy.wait(37)
        assert not toy.pico.is_asleep
    assert (toy.words_within(1000), toy.shown) == ([], (0, 0))
    toy.pico.drive(VBUS, None)
    toy.wait(100)
    assert toy.pico.is_asleep
    toy.pico.drive(VBUS, True)
    toy.tap(0)
    assert toy.next_words(1) == ["Select game."]


def test_a_w_board_leaves_that_pin_to_its_radio():
    toy = asleep("pico_w")
    toy.pico.drive(VBUS, True)
    toy.wait(100)
    assert toy.pico.is_asleep
