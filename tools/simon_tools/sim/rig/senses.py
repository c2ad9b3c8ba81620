"""What a player sees and hears: the lights, the tones, the playbacks that they make, and words."""

import math
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from simon_tools.common.facts import Track, layout, script, wiring
from simon_tools.sim.pico import Alarm, Pico

_PLAYBACK_OVER_US = 120_000  # the gap between signals is 50 ms
_RELEASE_US = 60_000  # a worn contact can prolong an echo by nearly this
_SHORTEST_SIGNAL_US = 200_000  # the sweep, the salvo and the volume's sample are quicker
_KNOWN_HZ = (*layout.TONES_HZ, *script.NOTES_HZ.values())


@dataclass(frozen=True)
class Words:
    """A line, and when it began."""

    us: int
    line: Track
    voice: Literal["chip", "built-in"] | None  # None for a tune

    @property
    def is_spoken(self) -> bool:
        return self.voice is not None

    @property
    def text(self) -> str:
        return self.line.words


@dataclass(frozen=True)
class Signal:
    us: int
    end_us: int
    color: int
    lights: int


@dataclass(frozen=True)
class Playback:
    """Signals that the toy played by itself, noticed once no more follow."""

    signals: tuple[Signal, ...]

    @property
    def us(self) -> int:
        return self.signals[0].us

    @property
    def end_us(self) -> int:
        return self.signals[-1].end_us

    @property
    def colors(self) -> list[int]:
        return [signal.color for signal in self.signals]

    @property
    def pads(self) -> list[int]:
        lights = self.signals[0].lights
        return [pad for pad in (layout.NABOO, layout.TRADE) if lights & layout.mask(pad)]


Cue = Words | Playback


@cache
def _pitch(exact_hz: float) -> int:
    return next((hz for hz in _KNOWN_HZ if abs(exact_hz / hz - 1) < 0.01), round(exact_hz))


class Senses:
    def __init__(self, pico: Pico) -> None:
        self._pico = pico
        self.lights = 0
        self.hz = 0
        self.duty = 0.0
        self.light_log: list[tuple[int, int]] = []  # µs, mask
        self.tone_log: list[tuple[int, int]] = []  # µs, Hz
        self.flashes: list[Signal] = []  # too quick to be part of a sequence
        self.cues: list[Cue] = []
        self.cue_listeners: list[Callable[[Cue], None]] = []
        self._echoes_until_us = -math.inf
        self._tone_began_us = 0
        self._tone_is_echo = False
        self._lights_in_tone = 0
        self._signals: list[Signal] = []
        self._playback_over = Alarm(pico, self._end_playback)
        pico.drive_listeners.append(self._on_pin)
        pico.tone_listeners.append(self._on_tone)

    def notice_words(self, words: Words) -> None:
        if not self.hz and self._signals and self._signals[-1].us < words.us:
            self._end_playback()
        self._notice(words)

    def lights_at(self, us: int) -> int:
        index = bisect_right(self.light_log, us, key=lambda change: change[0])
        return self.light_log[index - 1][1] if index else 0

    def note_hands(self, any_down: bool) -> None:
        """Tones during a press are its echo."""
        self._echoes_until_us = math.inf if any_down else self._pico.now_us + _RELEASE_US

    def _on_pin(self, gpio: int) -> None:
        if gpio not in wiring.LIGHTS:
            return
        light = 1 << wiring.LIGHTS.index(gpio)
        is_lit = self._pico.outputs[gpio] == (not wiring.LIGHTS_ACTIVE_LOW)
        if is_lit != bool(self.lights & light):
            self.lights ^= light
            self.light_log.append((self._pico.now_us, self.lights))
            if is_lit and self.hz:
                self._lights_in_tone |= self.lights

    def _on_tone(self, exact_hz: float, duty: float) -> None:
        hz, self.duty = _pitch(exact_hz), duty
        if hz == self.hz:
            return
        now = self._pico.now_us
        self._end_tone(now - self._tone_began_us)
        self.hz, self._tone_began_us, self._tone_is_echo = hz, now, now <= self._echoes_until_us
        self._lights_in_tone = self.lights
        self.tone_log.append((now, hz))
        if hz in layout.TONES_HZ and not self._tone_is_echo:
            self._playback_over.set(None)

    def _end_tone(self, length_us: int) -> None:
        if self.hz in layout.TONES_HZ and not self._tone_is_echo:
            color = layout.TONES_HZ.index(self.hz)
            signal = Signal(self._tone_began_us, self._pico.now_us, color, self._lights_in_tone)
            (self._signals if length_us > _SHORTEST_SIGNAL_US else self.flashes).append(signal)
            self._playback_over.set(signal.end_us + _PLAYBACK_OVER_US)

    def _end_playback(self) -> None:
        signals, self._signals = self._signals, []
        if signals:
            self._notice(Playback(tuple(signals)))

    def _notice(self, cue: Cue) -> None:
        self.cues.append(cue)
        for listener in self.cue_listeners:
            listener(cue)
