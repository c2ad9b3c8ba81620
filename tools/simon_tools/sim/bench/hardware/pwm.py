"""The PWM slices. A slice that runs at an audible pitch, on a pin given to it, is a tone."""

from greenlet import GreenletExit

from simon_tools.sim.bench.hardware.memory import Memory
from simon_tools.sim.bench.hardware.pins import Pin
from simon_tools.sim.bench.processor import Processor
from simon_tools.sim.pico import HIGHEST_TONE_HZ

CSR, DIV, CTR, CC, TOP = range(5)
ENABLE, _PHASE_CORRECT = 1, 2

_STRIDE = 20
_WRITABLE = (0x3F, 0xFFF, 0xFFFF, 0xFFFFFFFF, 0xFFFF)


class Slice:
    def __init__(self, number: int, cpu: Processor, memory: Memory) -> None:
        self._cpu = cpu
        self._pins: list[Pin] = []
        self._counted_at_us = 0
        self._is_settled = True
        self._is_sounding = False
        self._counts_per_us = 0.0  # as it last settled
        self.address = cpu.model.pwm + _STRIDE * number
        self.registers = [0, 16, 0, 0, 0xFFFF]
        memory.add_block(self.address, len(self.registers), self.read, self.write)

    @property
    def hz(self) -> float:
        sweeps = 2 if self.registers[CSR] & _PHASE_CORRECT else 1
        return self._counts_per_s() / (self.registers[TOP] + 1) / sweeps

    @property
    def is_carrier(self) -> bool:
        """Whether its pin follows the compare register faster than an ear can."""
        return bool(self._pins and self._counts_per_us) and self.hz > HIGHEST_TONE_HZ

    def compare(self, pin: Pin) -> int:
        return self.registers[CC] >> 16 * (pin.number & 1) & 0xFFFF

    def take(self, pin: Pin) -> None:
        pin.set_function(Pin.ALT, on_release=self._release)
        self._pins.append(pin)
        self.unsettle()

    def read(self, index: int) -> int:
        self.unsettle()
        return self.registers[index]

    def write(self, index: int, value: int) -> None:
        if self._is_settled:
            self.unsettle()
        self.registers[index] = value & _WRITABLE[index]

    def stop(self) -> None:
        self.write(CSR, self.registers[CSR] & ~ENABLE)

    def unsettle(self) -> None:
        """Bring the counter up to now, and report once this instant's changes have been made."""
        cpu, registers = self._cpu, self.registers
        if cpu.is_unwinding:
            raise GreenletExit
        if self._is_settled:
            counts = int((cpu.now_us - self._counted_at_us) * self._counts_per_us)
            registers[CTR] = (registers[CTR] + counts) % (registers[TOP] + 1)
            self._counted_at_us, self._is_settled = cpu.now_us, False
            cpu.unsettled.append(self._settle)

    def _release(self, pin: Pin) -> None:
        self._pins.remove(pin)
        self.unsettle()

    def _counts_per_s(self) -> float:
        divider = self.registers[DIV]
        return self._cpu.model.clock_hz * 16 / (divider if divider >= 16 else divider + 4096)

    def _settle(self) -> None:
        self._is_settled = True
        is_running = self.registers[CSR] & ENABLE and not self._cpu.is_asleep
        self._counts_per_us = self._counts_per_s() / 1e6 if is_running else 0
        hz = duty = 0.0
        for pin in self._pins:
            compare, counts = self.compare(pin), self.registers[TOP] + 1
            # A stopped slice leaves its pin as it was, which may be high.
            high = compare >= counts if is_running else self.registers[CTR] < compare
            if high != pin.peripheral_level:
                pin.peripheral_level = high
                pin.refresh()
            if is_running and compare and not high and (pitch := self.hz) <= HIGHEST_TONE_HZ:
                hz, duty = pitch, compare / counts
        if hz or self._is_sounding:
            self._is_sounding = bool(hz)
            self._cpu.report_tone(hz, duty)
