"""The processor: cpu.c runs nearly every instruction, and rp2040py's far slower core the rest."""

import ctypes
import hashlib
import os
import shutil
import subprocess
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from rp2040py.peripherals import xip_ctrl

from simon_tools.common.errors import SimonError
from simon_tools.common.files import cache_folder

CYCLE_NS = 8  # at 125 MHz
MISS_CYCLES = 56  # one quad read of 8 bytes at half the system clock, the least that it can cost

_SOURCE = Path(__file__).with_name("cpu.c")
_NEEDS_CHIP, _UNALIGNED = 1, 2
_LONGEST_RUN = 1_000_000  # cycles; Python cannot see Ctrl-C until a run ends


class HardFaultError(Exception):
    """The firmware did what would stop a real Pico."""


class _State(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_void_p) for name in ("registers", "rom", "flash", "ram", "usb_ram")),
        *((name, ctypes.c_uint32) for name in ("apsr", "primask", "event", "outcome")),
        ("miss_cycles", ctypes.c_uint32),
        *((name, ctypes.c_uint64) for name in ("misses", "timer_ns")),
        ("sio", ctypes.c_uint32 * 6),
        ("cached", ctypes.c_uint32 * 2048),
    )


@cache
def _library() -> ctypes.CDLL:
    digest = hashlib.sha256(_SOURCE.read_bytes()).hexdigest()[:16]
    built = cache_folder() / f"cpu-{digest}.so"
    if not built.exists():
        if not shutil.which("cc"):
            raise SimonError("The emulator needs a C compiler, GCC or Clang, under the name cc.")
        built.parent.mkdir(parents=True, exist_ok=True)
        partial = built.with_suffix(f".{os.getpid()}")  # several tests may be building it
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", partial, _SOURCE], check=True)
        partial.replace(built)
    return ctypes.CDLL(str(built))


def _address(buffer: Any) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(buffer))


def after_write(peripheral: Any, register: int, listener: Callable[[], None]) -> None:
    """Listen in on the CPU's writes to one of rp2040py's peripherals."""
    write = peripheral.write_uint32

    def write_and_tell(offset: int, value: int) -> None:
        write(offset, value)
        if offset == register:
            listener()

    peripheral.write_uint32 = write_and_tell


class Cpu:
    """Shares its registers and memory with `mcu`, and moves that chip's clock."""

    def __init__(self, mcu: Any, cache_misses: bool) -> None:
        self._core, self._clock, self._timer = mcu.core, mcu.clock, mcu.timer
        self._state = _State(
            *map(_address, (mcu.core.registers, mcu.bootrom, mcu.flash, mcu.sram, mcu.usb_dpram)),
            miss_cycles=MISS_CYCLES if cache_misses else 0,
        )
        self._run, self._pointer = _library().run, ctypes.byref(self._state)
        self._stall_ns = 0.0
        after_write(mcu.xip_ctrl, xip_ctrl.FLUSH, self._flush_cache)

    @property
    def misses(self) -> int:
        """Of the flash cache, so far. They are counted even while they take no time."""
        return int(self._state.misses)

    def _flush_cache(self) -> None:
        self._state.cached = type(self._state.cached)()

    def stall(self, ns: float) -> None:
        self._stall_ns += ns

    def reset(self) -> None:
        self._stall_ns = 0
        self._state.sio = type(self._state.sio)()
        self._flush_cache()

    def run(self, ns: float) -> None:
        """Execute until `ns` have passed, or less. No alarm of the clock may be due sooner."""
        if self._stall_ns:
            ns = min(ns, self._stall_ns)
            self._stall_ns -= ns
            self._clock.tick(ns)
            return
        core, state = self._core, self._state
        while core.interrupts_updated:
            core.check_for_interrupts()
        budget = min(-int(-ns // CYCLE_NS), _LONGEST_RUN)
        state.apsr, state.primask = core.apsr, core.pm
        state.timer_ns = int(self._clock.nanos - self._timer._epoch_nanos)
        cycles = self._run(self._pointer, budget)
        core.apsr, core.pm = state.apsr, state.primask
        if state.event:
            core.event_registered, state.event = True, 0
        outcome = state.outcome
        self._clock.tick(cycles * CYCLE_NS)
        if outcome == _UNALIGNED:
            raise HardFaultError(f"unaligned access by the instruction at {core.pc:#x}")
        if outcome == _NEEDS_CHIP:
            self._clock.tick(core.execute_instruction() * CYCLE_NS)
