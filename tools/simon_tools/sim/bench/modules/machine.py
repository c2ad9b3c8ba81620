"""MicroPython's `machine`, with the habits of the Pico that the firmware has to allow for."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from greenlet import GreenletExit

from simon_tools.sim.bench.hardware import pwm
from simon_tools.sim.bench.hardware.mcu import Mcu
from simon_tools.sim.bench.hardware.memory import Pointer
from simon_tools.sim.bench.hardware.pins import Pin
from simon_tools.sim.bench.streams import as_bytes
from simon_tools.sim.pico import BYTE_US, Alarm

_BAUD = 9600
_VSYS_SWITCH_GPIO = 25  # on a W board
_FILTER_US, _PULLED_DOWN_SHARE = 67, 3 / 7  # with a pull-down of 50 kΩ


class PWM:
    mcu: Mcu

    def __init__(self, pin: Pin | int, **settings: int) -> None:
        self._pin = self.mcu.pins.Pin(pin)
        self._slice = self.mcu.slice_of(self._pin)
        self._duty: int | None = None
        self._has_pitch = False
        self.init(**settings)
        self._slice.take(self._pin)

    def init(self, *, freq: int | None = None, duty_u16: int | None = None) -> None:
        self.freq(freq)
        self.duty_u16(duty_u16)

    def freq(self, hz: int | None = None) -> int | None:
        if hz is None:
            return round(self._slice.hz)
        if hz < 8:
            raise ValueError("freq too small")
        sixteenths = 16 * self.mcu.cpu.model.clock_hz
        divider = max(16, -(-sixteenths // (hz * 0xFFFF)))
        self._slice.write(pwm.DIV, divider)
        self._slice.write(pwm.TOP, round(sixteenths / divider / hz) - 1)
        self._has_pitch = True
        return None if self._duty is None else self.duty_u16(self._duty)

    def duty_u16(self, duty: int | None = None) -> int | None:
        counts, shift = self._slice.registers[pwm.TOP] + 1, 16 * (self._pin.number & 1)
        if duty is None:
            return round(self._slice.compare(self._pin) * 0xFFFF / counts)
        self._duty = duty
        compare = min(0xFFFF, round(duty * counts / 0xFFFF))
        self._slice.write(pwm.CC, self._slice.read(pwm.CC) & ~(0xFFFF << shift) | compare << shift)
        if self._has_pitch:
            self._slice.write(pwm.CSR, self._slice.read(pwm.CSR) | pwm.ENABLE)
        return None

    def deinit(self) -> None:
        self._slice.stop()


class UART:
    """To the voice chip. At any speed but its own, neither end understands the other."""

    mcu: Mcu

    def __init__(
        self, _number: int, baudrate: int = 115_200, *, tx: Any = 0, rx: Any = 1, **_format: int
    ) -> None:
        self.mcu.pins.Pin(rx).set_function(Pin.ALT)
        self.mcu.pins.Pin(tx).set_function(Pin.ALT, True)  # it idles high, even after `deinit`
        self.received = bytearray()
        self.mcu.received = self.received if baudrate == _BAUD else None
        self._free_at_us = 0

    def deinit(self) -> None:
        self.mcu.cpu.block(self._free_at_us - self.mcu.cpu.now_us)
        self.mcu.received = None

    def write(self, data: Any) -> int:
        """The bytes arrive together, with the last."""
        cpu, sent = self.mcu.cpu, as_bytes(data)
        if cpu.is_unwinding:
            raise GreenletExit
        if self.mcu.received is self.received:
            self._free_at_us = max(self._free_at_us, cpu.now_us) + len(sent) * BYTE_US
            cpu.call_at(self._free_at_us, partial(cpu.report_bytes, sent))
        return len(sent)

    def any(self) -> int:
        return len(self.received)

    def read(self, count: int | None = None) -> bytes | None:
        data = bytes(self.received[:count])
        del self.received[:count]
        return data or None


class Timer:
    ONE_SHOT, PERIODIC = 0, 1
    mcu: Mcu

    def __init__(self, number: int = -1, **settings: Any) -> None:
        if number != -1:
            raise ValueError("Timer doesn't exist")
        self._alarm = Alarm(self.mcu.cpu, self._expire)
        if settings:
            self.init(**settings)

    def init(
        self,
        *,
        mode: int = PERIODIC,
        callback: Callable[["Timer"], None] | None = None,
        period: int = -1,
        tick_hz: int = 1000,
        freq: float | None = None,
        hard: bool = False,
    ) -> None:
        self._period_us = max(1, int(10**6 / freq) if freq else period * 10**6 // tick_hz)
        self._mode = mode
        self.mcu.cpu.set_handler(self, callback, hard)
        self._alarm.set(self.mcu.cpu.now_us + self._period_us)

    def deinit(self) -> None:
        self._alarm.set(None)

    def _expire(self) -> None:
        cpu = self.mcu.cpu
        if self._mode == self.PERIODIC and self in cpu.handlers:
            self._alarm.set(cpu.now_us + self._period_us)
        cpu.request_irq(self)


class ADC:
    """VSYS through 200 kΩ and 100 kΩ, with 1 nF. Until then, the pin's pull-down loads that."""

    mcu: Mcu

    def __init__(self, _pin: Pin) -> None:
        if self.mcu.adc_made_at_us is None:
            self.mcu.adc_made_at_us = self.mcu.cpu.now_us
        self._made_at_us = self.mcu.adc_made_at_us

    def read_u16(self) -> int:
        cpu = self.mcu.cpu
        if cpu.model.has_radio and not cpu.is_high(_VSYS_SWITCH_GPIO):
            return 0
        unsettled = math.exp((self._made_at_us - cpu.now_us) / _FILTER_US)
        share = 1 - (1 - _PULLED_DOWN_SHARE) * unsettled
        return min(65535, int(cpu.supply_mv * share * 65536) // 9900)


def machine(mcu: Mcu) -> dict[str, Any]:
    kinds = (ADC, PWM, Timer, UART)
    return {
        **{kind.__name__: type(kind.__name__, (kind,), {"mcu": mcu}) for kind in kinds},
        **{f"mem{8 * size}": Pointer(mcu.memory, 0, size, stride=1) for size in (1, 2, 4)},
        "Pin": mcu.pins.Pin,
        "WDT": mcu.watchdog.start,
        "disable_irq": mcu.cpu.disable_irq,
        "enable_irq": mcu.cpu.enable_irq,
        "freq": lambda: mcu.cpu.model.clock_hz,
        "lightsleep": mcu.lightsleep,
    }
