"""An rp2040py chip behind the same seam as the bench, with the gaps in its models filled."""

import random
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.gpio_pin import GPIOPinState
from rp2040py.peripherals import clocks, uart
from rp2040py.rp2040 import RP2040
from rp2040py.utils.logging import ConsoleLogger, LogLevel

from simon_dev.emulator.cpu import Cpu, after_write
from simon_dev.emulator.dma import PacedDma
from simon_dev.emulator.flash_chip import after_each_write, make_writes_instant
from simon_dev.emulator.speaker import SpeakerSlice
from simon_tools.common.facts import wiring
from simon_tools.device.image import binary_info
from simon_tools.device.image.build import build_image, load_base
from simon_tools.device.image.uf2 import FLASH, Uf2
from simon_tools.sim.bench import seeded_random
from simon_tools.sim.bench.flash import LittleFlash
from simon_tools.sim.bench.mount import Mount
from simon_tools.sim.pico import BYTE_US, Pico

ON_PICO = Path(__file__).parents[1] / "on_pico"
_IO_BANK, _ROSC, _DMA = 0x40014, 0x40060, 0x50000  # rp2040py's keys: addresses over 4096
_RANDOM_BIT = 0x1C
_SUPPLY_CHANNEL = 3
_LEVELS = {GPIOPinState.LOW: False, GPIOPinState.HIGH: True}  # the other states are inputs


def toy_image(files: dict[str, bytes], model: str = "pico") -> Uf2:
    """With these files beside the firmware's, or in their place."""
    base = load_base(model=model)
    return build_image(base, base.toy_files(files) | files)


def seeded_image(seed: int, files: dict[str, bytes] | None = None, model: str = "pico") -> Uf2:
    """The image, with the `random` that makes it play the same game as `Bench(seed)`."""
    files = {**(files or {}), "seeded_random.py": Path(seeded_random.__file__).read_bytes()}
    seeding = f"import sys, seeded_random as r; r.seed({seed}); sys.modules['random'] = r\n"
    files["boot.py"] = seeding.encode() + files.get("boot.py", b"")
    return toy_image(files, model)


class Emulator(Pico):
    def __init__(
        self,
        image: Uf2,
        noise_seed: int = 0,
        cache_misses: bool = False,
        write_times: bool = False,
        is_w_board: bool = False,
    ) -> None:
        """The flash takes no time, unless its cache's misses or its writes are asked to."""
        super().__init__()
        self._is_w_board = is_w_board
        mcu: Any = RP2040()
        self.mcu = mcu
        self.cpu = Cpu(mcu, cache_misses)
        mcu.load_bootrom(BOOTROM_B1)
        if write_times:
            after_each_write(mcu, lambda busy_ms: self.cpu.stall(busy_ms * 1e6))
        else:
            make_writes_instant(mcu)
        mcu.logger = ConsoleLogger(LogLevel.ERROR)
        self._noise = random.Random(noise_seed)
        mcu.peripherals[_ROSC].read_uint32 = self._read_ring_oscillator
        self.speaker = SpeakerSlice(mcu, self)
        self._dma = PacedDma(mcu, self, self.speaker)
        self.idle_us = 0.0  # time that the CPU has spent waiting for an interrupt
        self._driven: dict[int, bool | None] = {}
        self._paused = False
        self.flash_image(image)
        self.set_supply_mv(4700)
        self._mend_uart()
        self._fit_sound()
        for gpio in range(29):
            mcu.gpio[gpio].add_listener(partial(self._on_pin, gpio))
        mcu.watchdog.on_watchdog_trigger = partial(self._reset, by_watchdog=True)

    @property
    def now_us(self) -> int:
        return round(float(self.mcu.clock.nanos) / 1000)

    @property
    def is_asleep(self) -> bool:
        """In lightsleep, which alone waits with the system clock taken off its PLL."""
        return bool(self.mcu.core.waiting and not self._is_on_pll)

    @property
    def _is_on_pll(self) -> bool:
        return bool(self.mcu.clocks.sys_ctrl & 1)

    def flash_image(self, image: Uf2) -> None:
        for address, page in image.pages.items():
            self.mcu.flash[address - FLASH : address - FLASH + len(page)] = page

    def read_flash(self, address: int, size: int) -> bytes:
        return bytes(self.mcu.flash[address - FLASH : address - FLASH + size])

    def files(self) -> LittleFlash:
        """A copy of the filesystem as it is now."""
        info = binary_info.of_micropython(self.read_flash)
        return LittleFlash(self.read_flash(info.filesystem_start, info.filesystem_size))

    def voice_files(self) -> dict[str, bytes]:
        return Mount(self.files(), {}).voice_files()

    def set_supply_mv(self, millivolts: int) -> None:
        """On a W board, VSYS reaches the ADC only while GP25 is high."""
        self._supply_mv = millivolts
        is_connected = not self._is_w_board or self.is_high(wiring.SUPPLY_SENSE_ENABLE)
        self.mcu.adc.channel_values[_SUPPLY_CHANNEL] = is_connected * millivolts * 4096 // 9900

    def power_on(self) -> None:
        self.mcu.watchdog.reset()
        self._reset(by_watchdog=False)

    def call_at(self, us: int, callback: Callable[[], None]) -> None:
        clock = self.mcu.clock
        clock.create_alarm(callback).schedule(max(0, us * 1000 - clock.nanos))

    def pause(self) -> None:
        self._paused = True

    def run_until(self, us: int) -> None:
        clock, core = self.mcu.clock, self.mcu.core
        alarm = clock.create_alarm(self.pause)
        alarm.schedule(max(0, us * 1000 - clock.nanos))
        self._paused = False
        while not self._paused:
            if core.waiting:
                ns = clock.nanos_to_next_alarm
                self.idle_us += ns / 1000
                clock.tick(ns)
            elif self.sample_listeners:
                # The CPU may write the ring, so it must not run past a sample that is yet unread.
                self.cpu.run(min(self._dma.catch_up(), clock.nanos_to_next_alarm))
            else:
                self.cpu.run(clock.nanos_to_next_alarm)
        alarm.cancel()
        self._dma.catch_up()

    def drive(self, gpio: int, level: bool | None) -> None:
        pin = self.mcu.gpio[gpio]
        before = self._driven.get(gpio)
        self._driven[gpio] = level
        # The emulated pin takes every call for an edge, even one that changes nothing.
        if level is None and before is not None:
            if pin.pullup_enabled != before:
                pin.release_input()
            else:
                pin._driven = False
        elif level is not None and (before is None or level != before):
            pin.set_input_value(level)

    def receive(self, byte: int) -> None:
        if self.mcu.uart[wiring.VOICE_UART].enabled:
            self.mcu.uart[wiring.VOICE_UART].feed_byte(byte)

    def _reset(self, by_watchdog: bool) -> None:
        self.mcu.watchdog.write_uint32(0, 0)  # a reset stops it
        self.mcu.enter_reset(from_watchdog=by_watchdog)
        self.cpu.reset()
        self._report_reset()
        self.mcu.leave_reset()

    def _on_pin(self, gpio: int, state: GPIOPinState, _before: GPIOPinState) -> None:
        self.report_pin(gpio, _LEVELS.get(state))
        if gpio == wiring.SUPPLY_SENSE_ENABLE:
            self.set_supply_mv(self._supply_mv)

    def _read_ring_oscillator(self, offset: int) -> int:
        """MicroPython seeds `random` with its noise."""
        return self._noise.getrandbits(1) if offset == _RANDOM_BIT else 0xFFFFFFFF

    def _mend_uart(self) -> None:
        """Its TX interrupt stays raised, which hangs MicroPython, and its bytes take no time."""
        port = self.mcu.uart[wiring.VOICE_UART]
        free_at = 0

        def check_interrupts() -> None:
            self.mcu.set_interrupt(port.irq, bool(port._interrupt_status & port._interrupt_mask))

        def on_byte(byte: int) -> None:
            nonlocal free_at
            port._interrupt_status |= uart.UARTTXINTR
            check_interrupts()
            free_at = max(free_at, self.now_us) + BYTE_US
            self.call_at(free_at, partial(self.report_bytes, bytes([byte])))

        port.check_interrupts, port.on_byte = check_interrupts, on_byte

    def _fit_sound(self) -> None:
        """Put our slice and DMA in, and keep them told of the pin's function and the clock."""
        mcu = self.mcu
        mcu.pwm.channels[self.speaker.number] = self.speaker
        mcu.dma = mcu.peripherals[_DMA] = self._dma

        def on_clock() -> None:
            for part in (self._dma, self.speaker):
                part.set_clock(self._is_on_pll)

        speaker_control = 8 * wiring.SPEAKER + 4
        after_write(mcu.peripherals[_IO_BANK], speaker_control, self.speaker.look_soon)
        self.speech_listeners.append(lambda _speaking: self.speaker.look_soon())
        after_write(mcu.clocks, clocks.CLK_SYS_CTRL, on_clock)
