"""One DMA channel, which moves 16-bit samples from a ring in memory at the pace of timer 0.

Nothing is done per sample. The channel catches up, a block at a time, just before the firmware runs
or the caller looks. Firmware takes no time, so each block holds what the memory held when the
samples fell due, and a ring that is refilled late plays stale ones.
"""

from array import array
from collections.abc import Collection
from typing import Any

from simon_tools.sim.bench.errors import UnmodelledError
from simon_tools.sim.bench.hardware import pwm
from simon_tools.sim.bench.hardware.memory import WORD, Memory
from simon_tools.sim.bench.processor import Processor
from simon_tools.sim.pico import Alarm, Samples

_BASE, _STRIDE = 0x50000000, 0x40
_READ, _WRITE, _COUNT, _CTRL_TRIG, _AL1_CTRL = range(5)  # the channel's words
_WORDS = {"read": _READ, "write": _WRITE, "count": _COUNT, "ctrl": _AL1_CTRL}
# The lowest bit of each field of CTRL, and what MicroPython puts there unless told otherwise.
_FIELDS = dict(enable=0, size=2, inc_read=4, inc_write=5, ring_size=6, treq_sel=15, irq_quiet=21)
_DEFAULTS = dict(enable=1, size=2, inc_read=1, inc_write=1, treq_sel=0x3F, irq_quiet=1)
_ENABLE, _RING_SIZE, _BUSY = 1, 0xF << _FIELDS["ring_size"], 1 << 24
_TIMER_0, _SAMPLE_BYTES = 0x3B, 2


def _pack_ctrl(**fields: int) -> int:
    return sum(value << _FIELDS[name] for name, value in (_DEFAULTS | fields).items())


_SPEECH = _pack_ctrl(size=1, inc_write=0, treq_sel=_TIMER_0)  # with a ring of any size


def _register(name: str) -> Any:
    return property(
        lambda self: self._read(_WORDS[name]), lambda self, value: self.config(**{name: value})
    )


class Channel:
    """`rp2.DMA`, as far as speech needs it."""

    read, write, count, ctrl = map(_register, _WORDS)
    pack_ctrl = staticmethod(_pack_ctrl)

    def __init__(
        self, number: int, cpu: Processor, memory: Memory, slices: Collection[pwm.Slice]
    ) -> None:
        self.channel = number
        self._cpu, self._memory, self._slices = cpu, memory, slices
        self._cycles_per_us = cpu.model.clock_hz // 10**6
        self._full_level = cpu.model.clock_hz // 64_000  # until a carrier has been seen
        self._registers = [0, 0, 0]
        self._ctrl = self._done_until_us = 0
        self._next_count = 0  # a written count takes effect at the next start
        self._is_busy = False
        # The timer asks for so many transfers in so many µs, whether or not the channel listens.
        self._transfers, self._in_us, self._timer_set_us = 0, 1, 0
        self._alarm = Alarm(cpu, self._catch_up)
        memory.writers[cpu.model.dma_timer_0] = self._set_timer
        memory.readers[cpu.model.dma_abort] = lambda: 0  # an abort is done at once
        memory.writers[cpu.model.dma_abort] = lambda _channels: self.active(False)
        memory.add_block(_BASE + _STRIDE * number, _AL1_CTRL + 1, self._read, self._write)

    def config(self, *, trigger: bool = False, **registers: Any) -> None:
        for name, value in registers.items():
            number = value & WORD if isinstance(value, int) else self._memory.address_of(value)
            self._write(_WORDS[name], number)
        if trigger:
            self._start()

    def active(self, value: object = None) -> bool:
        if value:
            self._start()
        elif value is not None and self._is_busy:
            self._is_busy, self._registers[_COUNT] = False, 0
            self._alarm.set(None)
            self._cpu.catch_up = None
            self._cpu.report_speech(False)
        return self._is_busy

    def plan(self) -> None:
        """Have the clock stop at the first sample and at the last, so both are told on time."""
        if self._is_moving():
            ahead = self._registers[_COUNT] if self._cpu.is_speaking else 1
            tick = self._ticks_by(self._cpu.now_us) + ahead
            self._alarm.set(self._timer_set_us - (-tick * self._in_us // self._transfers))

    def _read(self, word: int) -> int:
        return self._registers[word] if word <= _COUNT else self._ctrl | _BUSY * self._is_busy

    def _write(self, word: int, value: int) -> None:
        if word == _COUNT:
            self._next_count = value
        elif word < _COUNT:
            self._registers[word] = value
        else:
            self._ctrl = value & _BUSY - 1
        if word == _CTRL_TRIG:
            self._start()
        elif self._is_busy:
            self.plan()

    def _start(self) -> None:
        if self._ctrl & _ENABLE and not self._is_busy and self._next_count:
            if self._ctrl & ~_RING_SIZE != _SPEECH:
                raise UnmodelledError("the bench's DMA only plays 16-bit samples, by timer 0")
            self._is_busy, self._registers[_COUNT] = True, self._next_count
            self._done_until_us = self._cpu.now_us
            self._cpu.catch_up = self._catch_up
        self.plan()

    def _set_timer(self, value: int) -> None:
        x, y = value >> 16, value & 0xFFFF  # X transfers in every Y cycles
        self._transfers, self._in_us = (x * self._cycles_per_us, y) if y else (0, 1)
        self._timer_set_us = self._cpu.now_us
        self.plan()

    def _ticks_by(self, us: int) -> int:
        return (us - self._timer_set_us) * self._transfers // self._in_us

    def _is_moving(self) -> bool:
        has_clock = self._transfers and not self._cpu.is_asleep
        return bool(self._is_busy and self._ctrl & _ENABLE and has_clock)

    def _catch_up(self) -> None:
        before, self._done_until_us = self._ticks_by(self._done_until_us), self._cpu.now_us
        count = min(self._ticks_by(self._done_until_us) - before, self._registers[_COUNT])
        if count and self._is_moving():
            first_us = self._timer_set_us + (before + 1) * self._in_us / self._transfers
            self._speak(first_us, self._move(count))
            if self._registers[_COUNT]:
                self.plan()
            else:
                self.active(False)

    def _move(self, count: int) -> "array[int]":
        """Make so many transfers, and return what was read."""
        ring_bits = (self._ctrl & _RING_SIZE) >> _FIELDS["ring_size"]
        ring = 1 << ring_bits if ring_bits else WORD + 1
        levels = array("H")
        while len(levels) < count:
            offset = self._registers[_READ] % ring  # only the low bits count up: rings are aligned
            run = min((count - len(levels)) * _SAMPLE_BYTES, ring - offset)
            levels.frombytes(self._memory.span(self._registers[_READ], run))
            self._registers[_READ] += (offset + run) % ring - offset
        self._memory.write(self._registers[_WRITE], levels[-1], _SAMPLE_BYTES)
        self._registers[_COUNT] -= count
        return levels

    def _speak(self, us: float, levels: "array[int]") -> None:
        self._cpu.report_speech(True)
        is_heard = False
        for each in self._slices:
            if each.address + 4 * pwm.CC == self._registers[_WRITE] & ~3 and each.is_carrier:
                is_heard, self._full_level = True, each.registers[pwm.TOP] + 1
        rate = 10**6 * self._transfers / self._in_us
        self._cpu.report_samples(Samples(us, rate, levels, self._full_level, is_heard))
