"""Sleep, saved data and recovery on real MicroPython."""

import json

import pytest

from simon_dev.emulator.emulator import Emulator, seeded_image
from simon_tools.common.facts import wiring
from support import BLUE, CHALLENGE, COUNTERATTACK, GREEN, RED, STAR_WARS, ULTIMATE, PoweredToy

pytestmark = pytest.mark.emulator

# Each game is replaced by a way to go wrong.
FAULTS = b"""
import asyncio, time, machine
from simon.toy.loader import Loader

async def fail_in_a_task(station):
    async def background():
        raise ValueError("planted in a task")
    asyncio.create_task(background())
    await asyncio.sleep(100)

async def fail_in_an_interrupt(station):
    buttons = station._presses._buttons
    show = buttons._show
    def allocate_once(source, mask):
        buttons._show = show
        return [mask]
    buttons._show = allocate_once
    await asyncio.sleep(100)

async def hang(station):
    station.light(0xFF)
    station.tone(415)
    while True:
        time.sleep_ms(500)

async def hang_beyond_reach(station):
    machine.Timer.deinit(watchdogs[0]._timer)
    time.sleep(100)

from simon.drivers.watchdog import Watchdog
watchdogs, feed = [], Watchdog.feed
Watchdog.feed = lambda self: (watchdogs or watchdogs.append(self), feed(self))

def load(self, key, load=Loader.load):
    game = load(self, key)
    game.play = dict(star_wars=fail_in_a_task, challenge=fail_in_an_interrupt, counterattack=hang,
                     ultimate=hang_beyond_reach).get(key)
    return game
Loader.load = load
"""


def stored(toy, name):
    return toy.pico.files().read(name).decode()


def test_it_sleeps_resumes_a_turn_turns_off_and_keeps_its_record_over_a_restart():
    toy = PoweredToy(pico=Emulator(seeded_image(1)))
    toy.hear("Select game.")
    toy.tap_at(toy.now_us, RED, ms=600)
    toy.tap(BLUE, ms=600)
    toy.pick(STAR_WARS).solo(5, then_miss=True)
    toy.hear("New record!")

    call = toy.reply("Try again?", 2).join(GREEN, RED).earn_call(GREEN)
    toy.wait(181_000)
    assert toy.pico.is_asleep
    toy.wait(2 * 3_600_000)  # past the watchdog, a wrap of the µs ticks and one lightsleep
    assert (toy.pico.is_asleep, toy.shown) == (True, (0, 0))
    for gpio in (wiring.VOICE_POWER, wiring.VOICE_TX, wiring.VOICE_RX, wiring.VOICE_BUSY):
        pin = toy.pico.mcu.gpio[gpio]
        assert (toy.pico.is_high(gpio), pin.pullup_enabled) == (False, False)
    assert toy.pico.mcu.gpio[wiring.VOICE_TX].function_select == 5, "TX should be off the UART"
    toy.tap(GREEN)
    assert toy.next_words(1) == [call]
    assert toy.senses.cues[-1].is_spoken
    toy.tap(GREEN)
    assert len(toy.start_turn(RED)) == 2

    toy.down(4, 5, 6, 7)
    toy.wait(2100)
    toy.up(4, 5, 6, 7)
    toy.wait(20_000)
    assert (toy.pico.is_high(wiring.POWER_LATCH), toy.pico.is_asleep) == (False, True)

    toy.pico.set_supply_mv(3300)
    assert toy.power_cycle().next_words(1) == ["Battery low."]
    assert toy.chip.volume == 20
    toy.pick(STAR_WARS).solo(5, then_miss=True)
    assert toy.next_line("New record!", "Try again?").text == "Try again?"
    assert json.loads(stored(toy, "saved.json")) == {
        "version": 1,
        "volume": 7,
        "records": {"star_wars": 5},
        "battles": {"sorry": 1, "star_wars": 2},
    }


def test_exceptions_and_hangs_lead_back_to_the_menu_and_leave_a_report():
    toy = PoweredToy(pico=Emulator(seeded_image(1, {"boot.py": FAULTS})))
    toy.hear("Select game.")
    for game, report in [
        (STAR_WARS, "ValueError: planted in a task"),
        (CHALLENGE, "MemoryError"),
        (COUNTERATTACK, "in hang\n"),
        (ULTIMATE, "the hardware watchdog reset"),
    ]:
        toy.wait(15_000 if game == COUNTERATTACK else 0)  # three quick crashes would turn it off
        toy.tap(game)
        toy.tap(game)
        toy.skip_cues()
        toy.next_line("Select game.", ms=20_000)
        assert toy.shown == (0, 0)
        assert report in stored(toy, "crash.txt") + "\n"


def test_power_wakes_the_toy_and_turns_it_off():
    toy = PoweredToy(pico=Emulator(seeded_image(1)))
    toy.words_within(182_000)
    assert (toy.pico.is_asleep, toy.pico.is_high(wiring.AMPLIFIER)) == (True, False)
    for held_ms, is_on in ((100, True), (900, True), (1050, False)):
        toy.pico.drive(wiring.POWER_BUTTON, False)
        toy.wait(held_ms)
        toy.pico.drive(wiring.POWER_BUTTON, None)
        assert bool(toy.words_within(4000)) or not is_on
        for gpio in (wiring.POWER_LATCH, wiring.AMPLIFIER):
            assert toy.pico.is_high(gpio) == is_on


def test_plugging_usb_in_ends_lightsleep_and_the_toy_stays_dark():
    toy = PoweredToy(pico=Emulator(seeded_image(1)))
    toy.words_within(182_000)
    for is_plugged_in in (False, True, False):
        toy.pico.drive(wiring.USB_SENSE, is_plugged_in)
        for _ in range(10):
            assert toy.words_within(70) == []
            assert (toy.pico.is_asleep, toy.shown) == (not is_plugged_in, (0, 0))
