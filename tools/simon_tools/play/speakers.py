"""The toy's two speakers, on the computer's own."""

from functools import cache, partial
from typing import Any

import numpy as np
import pygame

from simon_tools.common.facts import Track
from simon_tools.play.live_toy import LiveToy
from simon_tools.sim.pico import Samples
from simon_tools.sim.rig.chip import Chip
from simon_tools.sim.rig.rig import Rig
from simon_tools.sim.rig.sound import BuiltInSound, pulse_wave, voice_gain
from simon_tools.sim.voices import Voices
from simon_tools.voice.audio import RATE, to_pcm

_BUFFER = 256  # 6 ms: the delay of a tone, and the step of a fade
_FADE_MS = 25
_LOOP_S = 0.05
_HEAD_START_MS = 80  # of the built-in voice over the mixer, for a frame that comes late
_FEED_MS = 10
_SHORTEST_PART_US = 40_000  # it must outlast a frame, which queues the next
_CHANNELS = 16  # a tone keeps its own while it fades


def connect_speakers(toy: LiveToy, voices: Voices) -> bool:
    """False if there is no audio device."""
    try:
        pygame.mixer.init(RATE, -16, 1, _BUFFER, allowedchanges=0)
    except pygame.error:
        return False
    _Speakers(toy.rig, voices)
    return True


def pause_speakers(is_paused: bool) -> None:
    if pygame.mixer.get_init():
        (pygame.mixer.pause if is_paused else pygame.mixer.unpause)()


def quit_pygame() -> None:
    """It deadlocks if a sound ends as the mixer closes: each waits for the other's lock."""
    if pygame.mixer.get_init():
        pygame.mixer.stop()
        pygame.mixer.stop()  # the first begins the sound that was queued
    pygame.quit()


class _Speakers:
    def __init__(self, rig: Rig[Any], voices: Voices) -> None:
        pygame.mixer.set_num_channels(_CHANNELS)
        pygame.mixer.set_reserved(1)
        self._rig, self._voices = rig, voices
        self._sounding: dict[str, pygame.Sound] = {}  # by speaker
        self._built_in, self._channel = BuiltInSound(), pygame.Channel(0)
        self._waiting: list[Samples] = []  # for that channel
        rig.pico.tone_listeners.append(self._on_tone)
        rig.pico.sample_listeners.append(self._on_samples)
        if rig.chip:
            rig.chip.clip_listeners.append(partial(self._on_clip, rig.chip))

    def _on_tone(self, hz: float, duty: float) -> None:
        self._change("tones", _tone_loop(hz, duty) if hz else b"", loops=-1)

    def _on_clip(self, chip: Chip, track: Track | None) -> None:
        samples = self._voices.samples(track) if track else np.zeros(0)
        self._change("chip", (samples * voice_gain(chip.volume)).astype(np.int16).tobytes())

    def _change(self, speaker: str, pcm: bytes, loops: int = 0) -> None:
        if speaker in self._sounding:
            self._sounding.pop(speaker).fadeout(_FADE_MS)
        if pcm:
            self._sounding[speaker] = pygame.Sound(buffer=pcm)
            self._sounding[speaker].play(loops)

    def _on_samples(self, samples: Samples) -> None:
        """The built-in voice's are known only as they play, so they are heard a moment late."""
        self._waiting.append(samples)
        if len(self._waiting) == 1:
            after_ms = _FEED_MS if self._channel.get_busy() else _HEAD_START_MS
            self._rig.pico.call_in(after_ms, self._feed)

    def _feed(self) -> None:
        """A channel holds one sound, and one more to follow it with no gap."""
        is_short = self._waiting[-1].end_us - self._waiting[0].us < _SHORTEST_PART_US
        if not (is_short and self._rig.pico.is_speaking) and self._channel.get_queue() is None:
            if pcm := to_pcm(self._built_in.of(*self._waiting)).tobytes():
                self._channel.queue(pygame.Sound(buffer=pcm))
            self._waiting.clear()
        else:
            self._rig.pico.call_in(_FEED_MS, self._feed)


@cache
def _tone_loop(hz: float, duty: float) -> bytes:
    """Whole cycles that begin at zero, so that neither the start nor the seam clicks."""
    cycles = max(1, round(hz * _LOOP_S))
    length = round(cycles * RATE / hz)
    wave = pulse_wave(cycles * RATE / length, duty, length)
    return to_pcm(np.roll(wave, -int(np.abs(wave).argmin()))).tobytes()
