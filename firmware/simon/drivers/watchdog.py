"""Notices when the scheduler has stopped turning.

After 5 s a timer types Ctrl-C into the console, which raises KeyboardInterrupt inside whatever
hangs and so gives a traceback. A hang beyond Python's reach meets the hardware watchdog at 8 s.
That one is used on the RP2040 alone: MicroPython cannot stop it, and it has to be stopped before
a lightsleep (where its expiry hangs the chip) and at the REPL.
"""

import asyncio
import io
import os

import machine
from micropython import const

from simon.drivers.registers import IS_RP2040

_FEED_MS = const(2000)
_INTERRUPT_MS = const(5000)
_RESET_MS = const(8000)

# The RP2040's registers, each with what is written or looked for there.
_CONTROL_CLEAR = const(0x4005B000)
_ENABLE = const(1 << 30)
_REASON = const(0x40058008)
_TIMED_OUT = const(1)
_SCRATCH_4 = const(0x4005801C)
_STARTED_BY_PROGRAM = const(0x6AB73121)  # tells a timeout from a reboot


class _CtrlC(io.IOBase):
    def __init__(self) -> None:
        self._typed = False

    def readinto(self, buffer: bytearray) -> "int | None":
        if self._typed:
            return None
        self._typed = True
        buffer[0] = 3
        return 1

    def write(self, data: bytes) -> int:
        return len(data)


class Watchdog:
    def __init__(self) -> None:
        self._timer = machine.Timer(-1)
        self._hardware: "machine.WDT | None" = None
        self.interrupted = False  # the last KeyboardInterrupt was ours
        self.caused_reset = bool(
            IS_RP2040
            and machine.mem32[_REASON] & _TIMED_OUT
            and machine.mem32[_SCRATCH_4] == _STARTED_BY_PROGRAM
        )

    async def keep_fed(self) -> None:
        while True:
            self.feed()
            await asyncio.sleep_ms(_FEED_MS)

    def feed(self) -> None:
        """Also starts it."""
        self.interrupted = False
        self._timer.init(
            mode=machine.Timer.ONE_SHOT, period=_INTERRUPT_MS, callback=self._interrupt
        )
        if IS_RP2040:
            self._hardware = self._hardware or machine.WDT(timeout=_RESET_MS)
            self._hardware.feed()

    def stop(self) -> None:
        if IS_RP2040:
            machine.mem32[_CONTROL_CLEAR] = _ENABLE
            machine.mem32[_SCRATCH_4] = 0
            self._hardware = None
        self._timer.deinit()

    def _interrupt(self, _timer: machine.Timer) -> None:
        self.interrupted = True
        previous = os.dupterm(_CtrlC())
        os.dupterm_notify(None)
        os.dupterm(previous)
