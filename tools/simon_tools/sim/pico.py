"""A Pico as the world outside it sees it: pins, a UART, sound and a clock.

The bench and the emulator are both one, so whatever is wired to this runs on either.
"""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable
from typing import Any, NamedTuple

BYTE_US = 1042  # on the UART, at 9600 baud
HIGHEST_TONE_HZ = 20_000  # a PWM that runs faster is the carrier of speech


class Samples(NamedTuple):
    """A stretch of the built-in voice, as the DMA has read it from memory."""

    us: float  # when the first of them was written
    rate: float  # in Hz
    levels: "array[int]"  # of type "H": the PWM's compare values
    full_level: int  # the level of 100% duty, which is the carrier's TOP + 1
    is_heard: bool  # False where they do not reach the pin, as while a tone has the speaker

    @property
    def end_us(self) -> float:
        return self.us + len(self.levels) * 1e6 / self.rate


class Pico(ABC):
    LAG_MS = 30  # by which a garbage collection may hold up the firmware

    def __init__(self) -> None:
        self.pin_listeners: list[Callable[[int, bool], None]] = []  # GPIO, whether driven high
        self.drive_listeners: list[Callable[[int], None]] = []  # also as one is taken or let go
        self.tone_listeners: list[Callable[[float, float], None]] = []  # Hz or 0, duty from 0 to 1
        self.uart_listeners: list[Callable[[bytes], None]] = []  # what it has sent
        # True at the built-in voice's first sample, and False after its last. A pause is no end.
        self.speech_listeners: list[Callable[[bool], None]] = []
        # Told in order and after the event: before speech ends, and before `run_until` returns.
        self.sample_listeners: list[Callable[[Samples], None]] = []
        self.reset_listeners: list[Callable[[], None]] = []
        # What the firmware declares, as a topic and a value. Only the bench passes that on.
        self.monitor_listeners: list[Callable[[str, Any], None]] = []
        self.is_speaking = False
        self.outputs: dict[int, bool | None] = {}  # the level that each GPIO is driven to, if any
        self._tone = (0.0, 0.0)

    @property
    @abstractmethod
    def now_us(self) -> int: ...

    @abstractmethod
    def call_at(self, us: int, callback: Callable[[], None]) -> None: ...

    @abstractmethod
    def run_until(self, us: int) -> None:
        """Let time pass, until then or until a callback or listener calls `pause`."""

    @abstractmethod
    def pause(self) -> None: ...

    @abstractmethod
    def power_on(self) -> None:
        """Start from reset, with the flash as it was left."""

    @abstractmethod
    def drive(self, gpio: int, level: bool | None) -> None:
        """Hold an input high or low, or leave it to its pull resistor."""

    @abstractmethod
    def receive(self, byte: int) -> None:
        """A byte arrives at the UART."""

    @abstractmethod
    def voice_files(self) -> dict[str, bytes]:
        """The built-in voice's files that are on the flash now, by path."""

    def next_event_us(self) -> int:
        """When something may next happen by itself. A real-time caller can rest until then."""
        return self.now_us

    def call_in(self, ms: float, callback: Callable[[], None]) -> None:
        self.call_at(self.now_us + round(ms * 1000), callback)

    def is_high(self, gpio: int) -> bool:
        return bool(self.outputs.get(gpio))

    def report_pin(self, gpio: int, level: bool | None) -> None:
        before, self.outputs[gpio] = self.outputs.get(gpio), level
        if level != before:
            for on_drive in self.drive_listeners:
                on_drive(gpio)
        if bool(level) != bool(before):
            for listener in self.pin_listeners:
                listener(gpio, bool(level))

    def report_tone(self, hz: float, duty: float) -> None:
        tone = (hz, duty) if hz and duty else (0.0, 0.0)
        if tone != self._tone:
            self._tone = tone
            for listener in self.tone_listeners:
                listener(*tone)

    def report_speech(self, speaking: bool) -> None:
        if speaking != self.is_speaking:
            self.is_speaking = speaking
            for listener in self.speech_listeners:
                listener(speaking)

    def report_samples(self, samples: Samples) -> None:
        for listener in self.sample_listeners:
            listener(samples)

    def report_bytes(self, sent: bytes) -> None:
        for listener in self.uart_listeners:
            listener(sent)

    def _report_reset(self) -> None:
        """A reset or a power cut lets go of every output."""
        self.report_speech(False)
        self.report_tone(0, 0)
        for gpio in sorted(self.outputs):
            self.report_pin(gpio, None)
        for listener in self.reset_listeners:
            listener()


class Alarm:
    """Calls back once, at the time that it was last set to."""

    def __init__(self, pico: Pico, callback: Callable[[], None]) -> None:
        self._pico, self._callback = pico, callback
        self._us: int | None = None

    def set(self, us: int | None) -> None:
        """None cancels it."""
        if us is not None and us != self._us:
            self._pico.call_at(us, self._ring)
        self._us = us

    def _ring(self) -> None:
        if self._us is not None and self._us <= self._pico.now_us:
            self._us = None
            self._callback()
