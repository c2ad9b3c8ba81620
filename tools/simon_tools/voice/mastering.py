"""Trims and levels a sound. The pack and a family's recordings get the same treatment."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from simon_tools.voice import audio
from simon_tools.voice.audio import RATE, Sound

LOUDNESS_LUFS = -17.0
TAIL_MS = 50  # kept after the last of the sound, to fade out in

_CEILING_DB = -2.5  # leaves room for the overshoot of Opus and of resampling
_MOST_LIMITING_DB = 12  # beyond this a spiky sound is left quiet rather than crushed
# A small speaker cannot play these, so they would only use up headroom.
_LOW_CUT = "highpass=f=140"

_STEP_MS = 10
_STEP = RATE * _STEP_MS // 1000
_CLICK_STEPS = 6  # a burst this short, and a pause away from the rest, is the record button
_PAUSE_STEPS = 30
_LEAD_PAUSE_STEPS = 15  # a word may end in a lone burst, as "eight" does, but none begins so
_KNOCK_STEPS, _KNOCK_HELD_STEPS = 50, 9  # the most in all, and within 6 dB of its peak

_NOTHING_DB = -100.0
_SILENT_DB = -60
_HISS_DB = -50


def is_silent(sound: Sound) -> bool:
    """Whether there is nothing in it but, at most, a faint and steady hiss or hum."""
    if len(sound) < _STEP:
        return True
    levels = _levels_db(_without_rumble(sound))
    is_steady = levels.max() - _background_db(levels) < 8
    return bool(levels.max() < (_HISS_DB if is_steady else _SILENT_DB))


def trim(sound: Sound, is_speech: bool = True) -> Sound:
    """Takes off rumble, and what comes before and after the words. Gives a multiple of 10 ms."""
    sound = _without_rumble(sound)
    levels = _levels_db(sound)
    background = _background_db(levels)
    if is_speech:  # an effect may well be a knock
        levels = _without_knocks(levels, background)
    bursts = _bursts(_loud_steps(levels, background), _PAUSE_STEPS)
    kept = [burst for burst in bursts if len(burst) > _CLICK_STEPS] or bursts
    first, last = int(kept[0][0]), int(kept[-1][-1])
    sound = audio.fitted(sound[first * _STEP :], (last + 1 - first) * _STEP_MS + TAIL_MS)
    # A cut through a wave would click.
    position = np.arange(len(sound))
    rise, fall = position / (_STEP / 4), position[::-1] / (TAIL_MS * RATE / 1000)
    return (sound * np.minimum(1, np.minimum(rise, fall))).astype(np.float32)


def level(sound: Sound) -> Sound:
    limiter = f"alimiter=limit={_CEILING_DB}dB:attack=2:release=25:level=0:latency=1"
    sound = sound / np.abs(sound).max()  # the meter ignores what is very quiet
    gain_db = LOUDNESS_LUFS - audio.loudness(sound)
    # Limiting takes some loudness away, so the gain is corrected until it settles.
    for _ in range(4):
        gain_db = min(gain_db, _CEILING_DB + _MOST_LIMITING_DB)
        limited = audio.filtered(sound * np.float32(10 ** (gain_db / 20)), limiter)
        shortfall_db = LOUDNESS_LUFS - audio.loudness(limited)
        if abs(shortfall_db) < 0.1:
            break
        gain_db += shortfall_db
    return audio.fitted(limited, audio.duration_ms(sound))


def _without_rumble(sound: Sound) -> Sound:
    # An offset left in would start the filter with a thump.
    return audio.filtered(sound - sound.mean(), _LOW_CUT)


def _levels_db(sound: Sound) -> NDArray[np.float64]:
    """The RMS level of each step."""
    return 10 * np.log10(audio.powers(sound, _STEP) + 1e-20)


def _background_db(levels: NDArray[np.float64]) -> float:
    """The level of the quietest 100 ms if that is steady noise, and not the soft end of a word."""
    live = levels[levels > _NOTHING_DB]  # recorders add digital silence of their own
    if not len(live):
        return _NOTHING_DB
    windows = sliding_window_view(live, min(10, len(live)))
    quietest = windows[windows.max(axis=1).argmin()]
    return float(quietest.max()) if np.ptp(quietest) < 10 else _NOTHING_DB


def _loud_steps(levels: NDArray[np.float64], background: float) -> NDArray[np.intp]:
    # The level held for longer than a click, so that a loud click cannot hide soft words.
    voice = np.sort(levels)[-_CLICK_STEPS - 1 :][0]
    voice = max(voice, levels.max() - 40)
    return np.flatnonzero(levels > np.clip(background + 6, voice - 34, voice - 15))


def _bursts(steps: NDArray[np.intp], pause: int) -> list[NDArray[np.intp]]:
    return np.split(steps, np.flatnonzero(np.diff(steps) > pause) + 1)


def _without_knocks(levels: NDArray[np.float64], background: float) -> NDArray[np.float64]:
    """The levels with the bumps of the microphone before and after the words made silent."""
    loud = _loud_steps(levels, background)
    starts = [b[0] for b in _bursts(loud, _LEAD_PAUSE_STEPS) if not _is_knocking(levels, b)]
    ends = [b[-1] for b in _bursts(loud, _PAUSE_STEPS) if not _is_knocking(levels, b)]
    if not starts:
        return levels
    step = np.arange(len(levels))
    is_near = (step > starts[0] - _LEAD_PAUSE_STEPS) & (step < ends[-1] + _PAUSE_STEPS)
    return np.where(is_near, levels, _NOTHING_DB)


def _is_knocking(levels: NDArray[np.float64], burst: NDArray[np.intp]) -> bool:
    """Each knock is loudest at once and dies away, whereas a vowel swells and is held."""
    for run in _bursts(burst, 1):
        shape = levels[run]
        held = np.count_nonzero(shape > shape.max() - 6)
        dies_away = shape.argmax() <= 2 and held <= _KNOCK_HELD_STEPS and len(run) <= _KNOCK_STEPS
        if len(run) > _CLICK_STEPS and not dies_away:
            return False
    return True
