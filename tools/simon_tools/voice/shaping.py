"""Turns a mastered sound into the PWM duties that play it loudest on a small speaker."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from simon_tools.voice import audio
from simon_tools.voice.audio import Pcm, Sound

_LOW_CUT = "highpass=f=400"  # below the speaker's resonance, duty would be spent on no sound
_DRIVE = 0.55  # the RMS of the loud parts, going into a soft clipper whose limit is 1
_MOST_GAIN = 16
_EDGE_SECONDS = 0.008  # the envelope takes this long to rise or fall


def length(samples: int, rate: int) -> int:
    """How many duties a sound becomes. Silence needs no edges, and becomes fewer."""
    return samples * rate // audio.RATE + 2 * round(_EDGE_SECONDS * rate)


def duties(pcm: Pcm, rate: int) -> Sound:
    """From 0 to 1, starting and ending at 0.

    The sound rides on its own envelope, not on a steady half. So the pin needs no step at either
    end, which would click, and it passes little current in the pauses.
    """
    if not pcm.any():
        return np.zeros(len(pcm) * rate // audio.RATE, np.float32)
    wave = np.zeros(length(len(pcm), rate), np.float32)
    edge = round(_EDGE_SECONDS * rate)
    loud = _loud(audio.from_pcm(pcm), rate)[: len(wave) - 2 * edge]
    wave[edge : edge + len(loud)] = loud / 2
    depth = np.pad(np.maximum(0, -wave), 2 * edge)
    window = np.hanning(2 * edge + 1)
    # Each value that is averaged is at least the depth at the window's middle, so nothing clips.
    deepest = sliding_window_view(depth, len(window)).max(axis=1)
    envelope = np.convolve(deepest, window / window.sum(), "valid")
    envelope[:edge] *= window[:edge]
    envelope[-edge:] *= window[-edge:]
    return np.asarray(np.clip(wave + envelope, 0, 1), np.float32)


def _loud(sound: Sound, rate: int) -> Sound:
    sound = audio.filtered(sound, _LOW_CUT)
    powers = audio.powers(sound, audio.RATE // 50)
    while_loud = powers[powers >= powers.max() / 32].mean()  # within 15 dB of the loudest 20 ms
    gain = min(_MOST_GAIN, _DRIVE / np.sqrt(while_loud))
    # Clipping comes before resampling, which then removes the harmonics that would alias.
    return np.clip(audio.resampled(np.tanh(sound * np.float32(gain)), rate), -1, 1)
