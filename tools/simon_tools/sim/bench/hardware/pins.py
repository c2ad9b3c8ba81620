"""The pins, their edge interrupts, and the SIO registers that reach all of them at once."""

from collections.abc import Callable
from typing import Any

from greenlet import GreenletExit

from simon_tools.sim.bench.hardware.memory import Memory
from simon_tools.sim.bench.processor import Processor

_COUNT, _ONBOARD_LED = 30, 25
_GPIO_IN, _GPIO_OUT = 0xD0000004, 0xD0000010
_INPUT_ENABLE = 0x40


class Pin:
    """`machine.Pin`. There is one object for each pin, so it holds the pad's state too."""

    IN, OUT, ALT, PULL_UP, PULL_DOWN, IRQ_FALLING, IRQ_RISING = 0, 1, 3, 1, 2, 4, 8
    bank: "Pins"
    number: int
    pull: int | None = PULL_DOWN
    is_input_enabled = True
    is_pad_high = False
    peripheral_level: bool | None = None  # what a peripheral drives it to
    _mode, _trigger = IN, 0
    _on_release: Callable[["Pin"], None] | None = None

    def __new__(cls, number: Any, *_settings: Any, **_named: Any) -> "Pin":
        if isinstance(number, Pin):
            return number
        return cls.bank[_ONBOARD_LED if number == "LED" else number]

    def __init__(self, _number: Any, *settings: Any, **named: Any) -> None:
        if settings or named:
            self.init(*settings, **named)

    def init(
        self, mode: int | None = None, pull: int | None = None, value: int | None = None
    ) -> None:
        self.pull = pull
        if value is not None:
            self.value(value)
        if mode is not None:
            self.set_function(mode)
        self.refresh()

    def value(self, level: object = None) -> int | None:
        if level is None:
            return self.bank.levels >> self.number & 1
        (self.bank.set if level else self.bank.clear)(1 << self.number)
        return None

    __call__ = value

    def on(self) -> None:
        self.value(1)

    def off(self) -> None:
        self.value(0)

    high, low = on, off

    def toggle(self) -> None:
        self.bank.flip(1 << self.number)

    def irq(
        self, handler: Any, trigger: int = IRQ_FALLING | IRQ_RISING, hard: bool = False
    ) -> None:
        self._trigger = trigger
        self.bank.cpu.set_handler(self, handler, hard)

    # The rest is for the bench.

    def set_function(
        self,
        mode: int,
        level: bool | None = None,
        on_release: Callable[["Pin"], None] | None = None,
    ) -> None:
        """`on_release` tells the peripheral when the pin is given to another."""
        if self.bank.cpu.is_unwinding:
            raise GreenletExit
        if self._on_release:
            self._on_release(self)
        self._mode, self.peripheral_level, self._on_release = mode, level, on_release
        self.is_input_enabled = True
        self.refresh()

    def refresh(self) -> None:
        """Work out its level anew, report it, and interrupt if it has changed."""
        bank, number, cpu = self.bank, self.number, self.bank.cpu
        own = bool(bank.outputs >> number & 1) if self._mode == self.OUT else self.peripheral_level
        level = cpu.driven.get(number) if own is None else own
        if level is None:
            # Erratum E9: an enabled input that was high leaks more than a pull-down can take.
            is_held = cpu.model.inputs_leak and self.is_input_enabled and self.is_pad_high
            level = self.pull == self.PULL_UP or is_held
        self.is_pad_high = level
        level = level and self.is_input_enabled
        changed = level != bank.levels >> number & 1
        bank.levels ^= changed << number
        if own != cpu.outputs.get(number):
            if cpu.unsettled and bool(own) != cpu.is_high(number):
                cpu.settle()  # a tone that was set before this pin is reported before it
            cpu.report_pin(number, own)
        if changed and self._trigger & (self.IRQ_RISING if level else self.IRQ_FALLING):
            cpu.request_irq(self)


class Pins:
    def __init__(self, cpu: Processor, memory: Memory) -> None:
        self.cpu, model = cpu, cpu.model
        self.Pin: type[Pin] = type("Pin", (Pin,), {"bank": self})
        self.levels = sum(1 << number for number, level in cpu.driven.items() if level)
        self.outputs = 0
        self._made: dict[int, Pin] = {}
        memory.readers |= {_GPIO_IN: lambda: self.levels, _GPIO_OUT: lambda: self.outputs}
        memory.writers |= {model.gpio_set: self.set, model.gpio_clear: self.clear}
        if model.inputs_leak:  # or no driver has reason to touch the pads
            memory.add_block(model.pads + 4, _COUNT, self._read_pad, self._write_pad)

    def __getitem__(self, number: int) -> Pin:
        if number not in self._made:
            if number not in range(_COUNT):
                raise ValueError("invalid pin")
            self._made[number] = object.__new__(self.Pin)
            self._made[number].number = number
        return self._made[number]

    def set(self, bits: int) -> None:
        self.flip(bits & ~self.outputs)

    def clear(self, bits: int) -> None:
        self.flip(bits & self.outputs)

    def flip(self, bits: int) -> None:
        if self.cpu.is_unwinding:
            raise GreenletExit
        bits &= (1 << _COUNT) - 1
        self.outputs ^= bits
        while bits:
            lowest = bits & -bits
            bits ^= lowest
            self[lowest.bit_length() - 1].refresh()

    def _read_pad(self, number: int) -> int:
        return _INPUT_ENABLE * self[number].is_input_enabled

    def _write_pad(self, number: int, value: int) -> None:
        """Only the input's enable bit is modelled."""
        self[number].is_input_enabled = bool(value & _INPUT_ENABLE)
        self[number].refresh()
