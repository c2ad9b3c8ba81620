"""The microcontroller's peripherals together, from one reset to the next."""

from collections.abc import Callable

from simon_tools.sim.bench.errors import UnmodelledError
from simon_tools.sim.bench.hardware.dma import Channel
from simon_tools.sim.bench.hardware.memory import WORD, Memory
from simon_tools.sim.bench.hardware.pins import Pin, Pins
from simon_tools.sim.bench.hardware.pwm import Slice
from simon_tools.sim.bench.hardware.watchdog import Watchdog
from simon_tools.sim.bench.processor import Processor

_TIMERAWL = 0x28
_SLICES_STOPPED_BY_SOFT_RESET = 4
_LONGEST_LIGHTSLEEP_MS = 2**32 // 1000


class Mcu:
    def __init__(self, cpu: Processor, reset: Callable[[], None]) -> None:
        self.cpu = cpu
        self.booted_at_us = booted = cpu.now_us - cpu.uptime_at_boot_us
        self.memory = Memory(cpu)
        self.memory.readers[cpu.model.timer + _TIMERAWL] = lambda: (cpu.now_us - booted) & WORD
        self.pins = Pins(cpu, self.memory)
        self.watchdog = Watchdog(cpu, self.memory, reset)
        self.adc_made_at_us: int | None = None
        self.received: bytearray | None = None  # by the UART, while it runs at the chip's speed
        self._slices: dict[int, Slice] = {}
        self._dma: Channel | None = None

    def slice_of(self, pin: Pin) -> Slice:
        number = pin.number >> 1 & 7
        if number not in self._slices:
            self._slices[number] = Slice(number, self.cpu, self.memory)
        return self._slices[number]

    def claim_dma(self) -> Channel:
        """Channels that are claimed and left unused, as by a radio, only take a number."""
        if self._dma and (self._dma.read or self._dma.ctrl):
            raise UnmodelledError("the bench has one DMA channel, which speech uses")
        number = self._dma.channel + 1 if self._dma else 0
        self._dma = Channel(number, self.cpu, self.memory, self._slices.values())
        return self._dma

    def soft_reset(self) -> None:
        """The pins, the watchdog and the upper PWM slices go on as they were."""
        if self._dma:
            self._dma.active(False)
        self._dma = self.received = None
        for number, each in self._slices.items():
            if number < _SLICES_STOPPED_BY_SOFT_RESET:
                each.stop()
        self.memory.forget_buffers()

    def lightsleep(self, ms: int | None = None) -> None:
        cpu = self.cpu
        if ms is None or ms >= _LONGEST_LIGHTSLEEP_MS:
            raise ValueError("no pin can end a lightsleep without a timeout under 71 minutes")
        self.received = None  # waking changes the UART's clock
        self._set_asleep(True)
        try:
            cpu.wait_for_interrupt(cpu.now_us + (1 if cpu.has_usb_host else ms) * 1000)
        finally:
            self._set_asleep(False)

    def _set_asleep(self, is_asleep: bool) -> None:
        self.cpu.is_asleep = is_asleep
        for each in self._slices.values():
            each.unsettle()
        if self._dma:
            self._dma.plan()
