"""How loud the two speakers are taken to be, and the tone speaker's waveforms."""

import numpy as np
from numpy.typing import NDArray

from simon_tools.common.facts import wiring
from simon_tools.sim.pico import Samples
from simon_tools.voice.audio import RATE, Filter

Sound = NDArray[np.float32]

_TONE_LEVEL = 0.12  # leaves room for the loudest voice on top
_VOICE_LEVEL = 0.8
_HIGHEST_HZ = 6000  # a small speaker gives little above this, and nothing aliases
_LOWEST_HZ = 400  # its resonance
_FADE = RATE // 500  # 2 ms


def voice_gain(volume: int) -> float:
    """For the chip's volume, from 0 to 30."""
    return _VOICE_LEVEL * volume / 30


def pulse_wave(hz: float, duty: float, length: int) -> Sound:
    phase = 2 * np.pi * hz / RATE * np.arange(length)
    wave = np.zeros(length)
    for harmonic in range(1, int(_HIGHEST_HZ / hz) + 1):
        wave += np.sin(np.pi * harmonic * duty) / harmonic * np.cos(harmonic * phase)
    return (wave * 4 / np.pi * _TONE_LEVEL).astype(np.float32)


def tone(hz: float, duty: float, length: int) -> Sound:
    """The wave, faded in and out so that it does not click."""
    from_edge = np.minimum(np.arange(length), np.arange(length)[::-1])
    fade: Sound = np.minimum(1, from_edge / _FADE).astype(np.float32)
    return pulse_wave(hz, duty, length) * fade


class BuiltInSound:
    """The built-in voice as the tone speaker plays it, on the same scale as the tones."""

    def __init__(self) -> None:
        band = (f"highpass=f={_LOWEST_HZ}", f"lowpass=f={_HIGHEST_HZ}")
        self._speaker = Filter(*band, rate=wiring.CARRIER_HZ)

    def of(self, *stretches: Samples) -> Sound:
        """Give it the samples in order."""
        return self._speaker(np.concatenate([_at_the_pin(samples) for samples in stretches]))


def _at_the_pin(samples: Samples) -> Sound:
    """Each is held for some periods of the carrier."""
    duties = np.minimum(1, np.array(samples.levels, np.float32) / samples.full_level)
    held: Sound = np.repeat(duties, round(wiring.CARRIER_HZ / samples.rate))
    return held * np.float32(2 * _TONE_LEVEL * samples.is_heard)
