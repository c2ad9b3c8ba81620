"""The hardware watchdog, and the registers that tell the next boot that it expired."""

from collections.abc import Callable

from simon_tools.sim.bench.errors import UnmodelledError
from simon_tools.sim.bench.hardware.memory import Memory
from simon_tools.sim.bench.processor import Processor
from simon_tools.sim.pico import Alarm

_CONTROL, _REASON, _SCRATCH = 0, 8, 12
_ENABLE = 1 << 30
_LONGEST_MS = 8388
_STARTED_BY_PROGRAM = 0x6AB73121  # what the Pico SDK leaves in scratch register 4


class Watchdog:
    def __init__(self, cpu: Processor, memory: Memory, reset: Callable[[], None]) -> None:
        self._cpu, self._reset, base = cpu, reset, cpu.model.watchdog
        self._alarm = Alarm(cpu, self._expire)
        self._control = self._timeout_us = 0
        self.caused_reset = False
        self.scratch = scratch = [0] * 8
        memory.readers[base + _CONTROL] = lambda: self._control
        memory.writers[base + _CONTROL] = self.set_control
        memory.readers[base + _REASON] = lambda: self.caused_reset
        memory.add_block(base + _SCRATCH, len(scratch), scratch.__getitem__, scratch.__setitem__)

    def start(self, _number: int = 0, timeout: int = 5000) -> "Watchdog":
        """`machine.WDT`."""
        if timeout > _LONGEST_MS:
            raise ValueError(f"timeout exceeds {_LONGEST_MS}")
        self._timeout_us, self.scratch[4] = timeout * 1000, _STARTED_BY_PROGRAM
        self.set_control(_ENABLE)
        return self

    def feed(self) -> None:
        self._alarm.set(self._cpu.now_us + self._timeout_us if self._control else None)

    def set_control(self, value: int) -> None:
        self._control = value & _ENABLE
        self.feed()

    def _expire(self) -> None:
        if self._cpu.is_asleep:
            raise UnmodelledError("the watchdog expired in lightsleep, which hangs an RP2040")
        self._reset()
