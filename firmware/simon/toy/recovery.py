"""Brings the toy back after any exception or hang, and lets Ctrl-C out to the REPL."""

import asyncio
import io
import sys
import time

import micropython
from micropython import const

from simon.drivers import storage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from simon.drivers.watchdog import Watchdog
    from simon.toy.supervisor import Supervisor

FILE = "/crash.txt"
_CTRL_C = KeyboardInterrupt  # that name is lent to a builder's game
_LINES_EACH = const(400)  # of the modules that the image joins
_KEPT = const(3)  # reports in the file, and writes in one power-on
_PAUSE_MS = const(1000)  # before starting again: time enough for Ctrl-C to get in
_CRASH_LOOP = const(3)  # so many crashes in a row turn the toy off,
_CRASH_LOOP_MS = const(15_000)  # if each came this soon


class _CrashLog:
    def __init__(self) -> None:
        self._writes = 0

    def add(self, report: str) -> None:
        """A crash that repeats is written once, so it cannot wear the flash."""
        reports = [old for old in (storage.read(FILE) or "").split("\n\n") if old]
        if report not in reports and self._writes < _KEPT:
            self._writes += 1
            storage.write(FILE, ["\n\n".join((reports + [report])[-_KEPT:])])


def _traceback(error: BaseException) -> str:
    text = io.StringIO()
    sys.print_exception(error, text)
    lines = str(text.getvalue()).strip().split("\n")
    innermost = lines[:1] + lines[1:][-11:]
    return "\n".join(_as_in_source(line)[:100] for line in innermost)


def _as_in_source(line: str) -> str:
    """The image joins modules: 'File "/simon/toy/a+b.mpy", line 805' is line 5 of b.py."""
    start, is_joined, rest = line.partition('.mpy", line ')
    folder, _, names = start.rpartition("/")
    if not (is_joined and "+" in names):
        return line.replace('.mpy"', '.py"')
    number, comma, rest = rest.partition(",")
    index, within = divmod(int(number), _LINES_EACH)
    name = (["__init__"] + names.split("+") + ["__init__"])[index]
    return f'{folder}/{name}.py", line {within}{comma}{rest}'


def _raise_from_task(_loop: object, context: "dict[str, Any]") -> None:
    raise context["exception"]  # by itself, asyncio would only print it


def keep_running(toy: "Supervisor", watchdog: "Watchdog") -> None:
    micropython.alloc_emergency_exception_buf(256)  # for tracebacks from hard interrupts
    try:
        _restart_for_ever(toy, watchdog)
    except _CTRL_C:
        micropython.kbd_intr(-1)  # a second Ctrl-C must not leave the watchdog running
        toy.shut_down()
        micropython.kbd_intr(3)


def _restart_for_ever(toy: "Supervisor", watchdog: "Watchdog") -> None:
    log = _CrashLog()
    if watchdog.caused_reset:
        toy.rest()
        log.add("Hang: the hardware watchdog reset the Pico. Python could not be interrupted.")
        time.sleep_ms(_PAUSE_MS)
    quick_crashes = 0
    while True:
        began = time.ticks_ms()
        try:
            if quick_crashes == _CRASH_LOOP:
                quick_crashes = 0
                toy.turn_off()
                began = time.ticks_ms()
            asyncio.new_event_loop().set_exception_handler(_raise_from_task)
            asyncio.run(toy.run())
            quick_crashes = 0
        except BaseException as error:
            is_hang = isinstance(error, _CTRL_C)
            if is_hang and not watchdog.interrupted:
                raise
            watchdog.interrupted = False
            report = ("Hang: interrupted by the watchdog.\n" if is_hang else "") + _traceback(error)
            toy.rest()
            toy.end_game()
            log.add(report)
            is_quick = 0 <= time.ticks_diff(time.ticks_ms(), began) < _CRASH_LOOP_MS
            quick_crashes = quick_crashes + 1 if is_quick and not toy.is_in_own_game else 0
            time.sleep_ms(_PAUSE_MS)
