"""Faults are planted in the loaded firmware, to see the toy come back from each."""

import pytest

from simon_tools.common.facts import wiring
from support import STAR_WARS, PoweredToy


def plant(toy, where, fault, times=1):
    """Make a method call `fault` first, the next so many times."""
    module, kind, name = where.rsplit(".", 2)
    owner = getattr(toy.pico.importer.load("simon." + module), kind)
    method, left = getattr(owner, name), [times]

    def faulty(*arguments, **named):
        if left[0]:
            left[0] -= 1
            fault()
        return method(*arguments, **named)

    setattr(owner, name, faulty)


def fail():
    raise ValueError("planted")


def await_crash(toy, ms=30_000):
    toy.wait_for(lambda: toy.pico.crashes, ms)
    assert toy.shown == (0, 0)
    toy.wait(800)  # the voice chip is stopped before the report is written


def mid_game():
    toy = PoweredToy(may_crash=True).pick(STAR_WARS)
    return toy, toy.next_playback().colors[0]


@pytest.mark.parametrize(
    "where",
    [
        "station.turn.Turn.pause_before_playback",  # the game's task
        "console.presses.Presses._release",  # the main task
        "console.narrator.Narrator._begin",  # the voice driver's task
        "drivers.voices.dfplayer_frames.ReplyParser.feed",  # the UART's task
        "drivers.voices.dfplayer_policy.Policy._follow",  # the task that plays a clip
        "drivers.buttons.Buttons._change",  # the button interrupt
        "drivers.watchdog.Watchdog.feed",
    ],
)
def test_an_exception_anywhere_leads_back_to_the_menu_with_a_traceback(where):
    toy, color = mid_game()
    plant(toy, where, fail)
    toy.tap(color, then_ms=0)
    await_crash(toy)
    assert "ValueError: planted" in toy.stored("crash.txt")
    assert len(toy.pick(STAR_WARS).solo(2)) == 2


def test_an_exception_in_the_busy_interrupt_is_recovered_from():
    toy, _ = mid_game()
    port = toy.pico.importer.load("simon.drivers.voices.dfplayer_link")
    ticks_us = port.ticks_us

    def broken():
        port.ticks_us = ticks_us
        fail()

    port.ticks_us = broken
    toy.hear("Select game.")
    assert "_on_busy_edge" in toy.stored("crash.txt")


def test_a_hang_is_interrupted_and_its_traceback_shows_where():
    toy, color = mid_game()

    def hang():
        toy.pico.block(10**12)

    plant(toy, "station.turn.Turn.pause_before_playback", hang)
    toy.tap(color)
    assert toy.senses.hz, "the hang should have left the press sounding"
    await_crash(toy, ms=5000)
    assert toy.stored("crash.txt").startswith("Hang")
    assert "in hang" in toy.stored("crash.txt")
    assert len(toy.pick(STAR_WARS).solo(2)) == 2


def test_a_hang_that_no_timer_interrupts_meets_the_hardware_watchdog():
    toy, color = mid_game()
    toy.pico.importer.load("os").dupterm_notify = lambda _stream: None
    plant(toy, "station.turn.Turn.pause_before_playback", lambda: toy.pico.block(10**12))
    toy.tap(color)
    assert toy.next_line("Select game.", ms=13_000)
    assert "the hardware watchdog reset" in toy.stored("crash.txt")


def crash_at_every_start(toy, fault):
    toy.wait(1)
    plant(toy, "console.narrator.Narrator.ask", fault, times=10**6)


def test_a_crash_that_repeats_is_written_once_and_then_the_toy_turns_off():
    toy = PoweredToy(may_crash=True)
    crash_at_every_start(toy, fail)
    await_crash(toy)
    writes = len(toy.pico.flash.history)
    toy.wait(600_000)
    assert (len(toy.pico.crashes), toy.pico.is_asleep, toy.shown) == (3, True, (0, 0))
    assert not toy.pico.is_high(wiring.POWER_LATCH)
    crash_at_every_start(toy.power_cycle(), fail)
    toy.wait(600_000)
    assert len(toy.pico.flash.history) == writes


def test_crashes_that_all_differ_are_written_three_times_at_most():
    toy = PoweredToy(may_crash=True)

    def fail_anew():
        raise ValueError(f"number {len(toy.pico.crashes)}")

    crash_at_every_start(toy, fail_anew)
    for _ in range(5):
        toy.tap(0, then_ms=30_000)
    assert len(toy.pico.crashes) == 5 * 3
    assert toy.stored("crash.txt").count("Traceback") == 3
    assert toy.stored("crash.txt").endswith("number 2")


def test_of_a_deep_traceback_the_innermost_lines_are_kept():
    def sink(depth=30):
        return sink(depth - 1) if depth else fail()

    toy = PoweredToy(may_crash=True)
    crash_at_every_start(toy, sink)
    toy.wait(5000)
    first, *_, last = report = toy.stored("crash.txt").splitlines()
    assert (len(report), first[:9], last) == (12, "Traceback", "ValueError: planted")


@pytest.mark.parametrize("state", ["playing", "speaking", "asleep", "crashing"])
def test_ctrl_c_leaves_a_silent_toy_at_the_repl(state):
    toy = PoweredToy(may_crash=state == "crashing")
    if state == "playing":
        toy.down(toy.pick(STAR_WARS).next_playback().colors[0])
    elif state == "crashing":
        crash_at_every_start(toy, fail)
    toy.wait({"speaking": 3000, "asleep": 200_000}.get(state, 1000))
    toy.pico.type_ctrl_c()
    toy.wait(400)
    toy.skip_cues()
    toy.down(1, 5)
    assert toy.words_within(20_000) == []
    assert (toy.pico.is_running, toy.shown, toy.chip.playing) == (False, (0, 0), None)
    assert not toy.pico.is_high(wiring.POWER_LATCH)  # or unplugged, it would drain its cells
    assert state == "crashing" or toy.stored("crash.txt") is None


def test_crashes_with_15_s_between_them_do_not_turn_the_toy_off():
    toy = PoweredToy(may_crash=True)
    for _ in range(3):
        toy.hear("Select game.")
        toy.wait(15_000)
        plant(toy, "console.presses.Presses._release", fail)
        toy.tap(STAR_WARS)
        toy.skip_cues()
    assert toy.next_words(1) == ["Select game."]
    assert len(toy.pico.crashes) == 3
