"""The built-in voice on the real MicroPython, with nothing on the UART and a flash that is slow."""

import pytest

from simon_dev.emulator.emulator import Emulator, seeded_image
from simon_dev.pin_hearing import Reference, Tape
from simon_tools.common.facts import lines, scores, wiring
from simon_tools.sim.rig.chip import PLAY
from simon_tools.sim.rig.players import Match, Players
from simon_tools.sim.rig.senses import Words
from support import BLUE, GREEN, MS, RED, PoweredToy

pytestmark = pytest.mark.emulator

# An edge on GP27 holds up every task for 300 ms, and one on GP28 starts a task that fails.
TROUBLE = b"""
import asyncio, machine, time
async def fail():
    raise ValueError("planted")
def on(gpio, handler):
    machine.Pin(gpio, machine.Pin.IN, machine.Pin.PULL_DOWN).irq(handler, machine.Pin.IRQ_RISING)
on(27, lambda _: time.sleep_ms(300))
on(28, lambda _: asyncio.create_task(fail()))
"""
LONG_GAME = "\n".join(
    [
        'from simon.station import script\nNAME = script.Line("Long.", "bag")',
        *(f"def step_{n}(a):\n    return [a + {n} for _ in range(a)]" for n in range(60)),
        "async def play(station):\n    await station.say(script.CONGRATULATIONS)",
    ]
).encode()


def emulated(files=None):
    pico = Emulator(seeded_image(1, files), cache_misses=True, write_times=True)
    tape = Tape(pico)
    toy = PoweredToy(chip=None, pico=pico)
    toy.tape, toy.reference = tape, Reference(pico.voice_files()["voice.bin"])
    return toy


def assert_all_was_spoken_right(toy):
    assert {cue.voice for cue in toy.senses.cues if isinstance(cue, Words)} == {"built-in"}
    assert sum(map(toy.reference.wrong_samples, toy.tape.lines())) == 0
    assert not toy.pico.files().exists("crash.txt")


def test_a_whole_game_of_ultimate_simon_is_spoken():
    toy = emulated()
    Players(toy, Match("ultimate"), seed=1).play()
    said = [cue.line for cue in toy.senses.cues if isinstance(cue, Words)]
    assert [scores()[line].points for line in said if line in scores()][-1] == 10
    assert (said[-3], said[-2] in lines.WINS) == (lines.MUSIC, True)
    assert_all_was_spoken_right(toy)


def test_a_turn_of_simon_sorry_is_spoken():
    toy = emulated().join(GREEN, RED)
    assert toy.earn_call(GREEN).startswith(("Move ", "Sorry!", "Switch!"))
    toy.tap(GREEN)
    assert toy.next_words(1) == ["Red."]
    assert_all_was_spoken_right(toy)


def test_compiling_a_builders_game_and_saving_spoil_no_sample():
    toy = emulated({"games/long.py": LONG_GAME})
    toy.next_line(lines.SELECT_GAME)
    toy.down(RED, BLUE)
    toy.wait(700)
    toy.up(RED, BLUE)
    toy.more(GREEN)
    toy.next_line(lines.ENDLESS_SIMON)
    toy.tap(BLUE)
    toy.next_line(lines.CONGRATULATIONS)
    toy.hear_out()
    assert toy.pico.files().exists("saved.json")
    assert sum(map(toy.reference.wrong_samples, toy.tape.lines())) == 0


@pytest.mark.parametrize("answers_at_ms", [1100, 1700])
def test_loading_the_driver_for_a_late_chip_spoils_no_sample(answers_at_ms):
    toy, sent = emulated(), []
    toy.pico.uart_listeners.append(sent.extend)
    toy.pico.call_in(answers_at_ms, lambda: toy.pico.drive(wiring.VOICE_BUSY, True))
    toy.wait(4000)
    assert bytes((0x06, PLAY)) in bytes(sent)
    assert_all_was_spoken_right(toy)


def test_after_a_stall_the_line_goes_on_in_its_place():
    toy = emulated({"boot.py": TROUBLE})
    toy.next_line(lines.STAR_WARS_SIMON)
    toy.pico.drive(27, True)
    toy.next_line(lines.CHALLENGE_SIMON)
    levels = toy.tape.lines()[1]
    wrong = levels != toy.reference.values(lines.STAR_WARS_SIMON) * (1953 * 48 // 100) >> 15
    assert 0.1 * 16_000 < wrong.sum() < 0.25 * 16_000
    assert not wrong[8000:].any()


def test_a_line_that_ends_in_a_stall_still_leaves_the_pin_low():
    toy = emulated({"boot.py": TROUBLE})
    began = toy.next_line(lines.SELECT_GAME).us
    toy.wait_till(began + len(toy.reference.values(lines.SELECT_GAME)) * 62 - 280 * MS)
    toy.pico.drive(27, True)
    toy.next_line(lines.STAR_WARS_SIMON)
    line, fade = toy.tape.stretches()[:2]
    assert (line[-1] > 0, fade[-1]) == (True, 0)


def test_the_pin_is_low_after_a_crash_in_mid_word():
    toy = emulated({"boot.py": TROUBLE})
    toy.wait_till(toy.next_line(lines.SELECT_GAME).us + 200 * MS)
    assert toy.pico.speaker.duty > 0
    toy.pico.drive(28, True)
    toy.wait(500)
    assert (toy.pico.speaker.duty, toy.pico.is_high(wiring.AMPLIFIER)) == (0, False)
    assert toy.next_line(lines.SELECT_GAME).voice == "built-in"
    assert b"planted" in toy.pico.files().read("crash.txt")


def test_the_pin_is_low_while_the_toy_is_off_and_it_speaks_again_on_waking():
    toy = emulated()
    toy.next_line(lines.SELECT_GAME)
    toy.down(0, 1, 2, 3)
    toy.wait(2200)
    toy.up(0, 1, 2, 3)
    toy.wait_for(lambda: toy.pico.is_asleep, step_ms=107)
    assert (toy.pico.speaker.duty, toy.pico.is_high(wiring.AMPLIFIER)) == (0, False)
    toy.skip_cues()
    toy.tap(GREEN)
    toy.next_line(lines.SELECT_GAME)
    assert_all_was_spoken_right(toy)
