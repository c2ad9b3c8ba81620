"""Reads the sound of any file that a media player would play."""

import math
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any

import av
import av.container
import numpy as np

from simon_tools.voice.audio import RATE, Sound

# FFmpeg also opens playlists, which would have it read other files and addresses.
_THIS_FILE_ONLY = {"protocol_whitelist": "none"}
# A tag that is not UTF-8 must not spoil a file. PyAV 19, for Python 3.12 on, lacks this option.
_LENIENT_TAGS: dict[str, Any] = {"metadata_errors": "ignore"} if av.__version__ < "19" else {}
_DAMAGED = "is damaged, or is not a sound file"


class UnusableError(Exception):
    """The message completes a sentence that starts with the file's name."""


def has_sound(path: Path) -> bool:
    with suppress(UnusableError):
        return len(decode(path, most_seconds=0.1)) > 0
    return False


def decode(path: Path, most_seconds: float = math.inf) -> Sound:
    """Reading stops soon after `most_seconds`."""
    try:
        if not path.stat().st_size:
            raise UnusableError("is empty")
        with (
            path.open("rb") as file,
            av.open(file, "r", options=_THIS_FILE_ONLY, **_LENIENT_TAGS) as container,
        ):
            frames = _frames(container, most_seconds)
        # Files that were joined end to end change their form on the way.
        forms = groupby(frames, lambda f: (f.sample_rate, f.layout.name, f.format.name))
        return np.concatenate([np.zeros(0, np.float32), *(_mono(alike) for _, alike in forms)])
    except (av.FFmpegError, ValueError) as error:
        raise UnusableError(_DAMAGED) from error
    except OSError as error:
        raise UnusableError(f"cannot be read ({error.strerror})") from error


def _frames(container: av.container.InputContainer, most_seconds: float) -> list[av.AudioFrame]:
    """Passes over bad packets: tags, a join, an end that is cut short. Most must be good."""
    # FFmpeg has no decoder for the first track of an iPhone's spatial recording.
    stream = next((stream for stream in container.streams.audio if stream.codec_context), None)
    if stream is None:
        raise UnusableError("has no sound that can be decoded. Export it as WAV, MP3 or M4A")
    frames: list[av.AudioFrame] = []
    seconds, bad = 0.0, 0
    with suppress(av.InvalidDataError, av.EOFError):  # the file breaks off here
        for packet in container.demux(stream):
            try:
                decoded = packet.decode()
            except av.FFmpegError:
                is_pause = stream.codec_context.name.startswith("amr")  # which FFmpeg refuses
                decoded = [_silence_like(frame) for frame in frames[-1:] if is_pause]
                bad += not is_pause
            frames += decoded
            seconds += sum(frame.samples / frame.sample_rate for frame in decoded)
            if seconds > most_seconds:
                break
    if bad > len(frames):
        raise UnusableError(_DAMAGED)
    return frames


def _silence_like(frame: av.AudioFrame) -> av.AudioFrame:
    silence = av.AudioFrame.from_ndarray(
        np.zeros_like(frame.to_ndarray()), format=frame.format.name, layout=frame.layout.name
    )
    silence.sample_rate = frame.sample_rate
    return silence


def _mono(frames: Iterable[av.AudioFrame]) -> Sound:
    """The average of the channels, or the strongest where the others are empty or cancel it."""
    whole, resampler = av.AudioFifo(), av.AudioResampler("flt", rate=RATE)
    for frame in frames:
        frame.pts = None  # or a gap would be an error
        whole.write(frame)
    converted = resampler.resample(whole.read()) + resampler.resample(None)
    if not converted:
        return np.zeros(0, np.float32)
    blocks = [frame.to_ndarray().reshape(frame.samples, -1) for frame in converted]
    channels = np.concatenate(blocks, dtype=np.float32)
    if not np.isfinite(channels).all():
        raise UnusableError("is damaged: some of its samples are not numbers")
    energies = np.square(channels, dtype=np.float64).sum(axis=0)
    average: Sound = channels.mean(axis=1)
    is_cancelled = np.square(average, dtype=np.float64).sum() < energies.max() / 10
    return channels[:, energies.argmax()] if is_cancelled else average
