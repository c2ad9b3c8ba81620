"""Filters and writes sound, with FFmpeg. In memory all of it is mono at RATE."""

import io
import math
import wave
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

import av
import av.filter
import numpy as np
from numpy.typing import NDArray

Sound = NDArray[np.float32]  # full scale is 1
Pcm = NDArray[np.int16]

RATE = 44100

_FULL_SCALE = 32767


class Filter:
    """FFmpeg filters such as "highpass=f=100", for a sound that arrives at `rate`."""

    def __init__(self, *filters: str, rate: int = RATE, new_rate: int = RATE) -> None:
        self._rate = rate
        self._graph = graph = av.filter.Graph()
        graph.threads = 1  # or each graph keeps a thread for every core, until a collection
        source = graph.add_abuffer(
            format="flt", sample_rate=rate, layout="mono", time_base=Fraction(1, rate)
        )
        stages = [graph.add(*f.split("=", 1)) for f in (*filters, f"aformat=flt:{new_rate}:mono")]
        graph.link_nodes(source, *stages, graph.add("abuffersink")).configure()

    def __call__(self, part: Sound, is_last: bool = False) -> Sound:
        parts = [frame.to_ndarray()[0] for frame in self.frames(part, is_last)]
        return np.concatenate(parts, dtype=np.float32) if parts else np.zeros(0, np.float32)

    def frames(self, part: Sound, is_last: bool) -> Iterator[av.AudioFrame]:
        self._graph.push(_frame(part, self._rate))
        if is_last:
            self._graph.push(None)
        with suppress(av.EOFError, av.BlockingIOError):
            while isinstance(frame := self._graph.pull(), av.AudioFrame):
                yield frame


def filtered(sound: Sound, *filters: str, rate: int = RATE) -> Sound:
    return Filter(*filters, rate=rate)(sound, is_last=True)


def resampled(sound: Sound, rate: int, old_rate: int = RATE) -> Sound:
    return Filter(rate=old_rate, new_rate=rate)(sound, is_last=True)


def loudness(sound: Sound) -> float:
    """In LUFS, by ITU-R BS.1770. The meter needs 400 ms, so a short sound is repeated."""
    repeated = np.tile(sound, math.ceil(2 * RATE / len(sound)))
    frames = Filter("ebur128=metadata=1").frames(repeated, is_last=True)
    readings = [frame.metadata.get("lavfi.r128.I") for frame in frames]
    return float([reading for reading in readings if reading][-1])


def powers(sound: Sound, step: int) -> NDArray[np.float64]:
    """The mean square of each `step` samples."""
    steps = np.pad(sound, (0, -len(sound) % step)).reshape(-1, step)
    return np.asarray(np.square(steps, dtype=np.float64).mean(axis=1))


def fitted(sound: Sound, ms: int) -> Sound:
    """`sound` cut, or padded with silence, to a length."""
    count = ms * RATE // 1000
    return np.pad(sound[:count], (0, max(0, count - len(sound))))


def duration_ms(sound: Sound | Pcm) -> int:
    return round(len(sound) * 1000 / RATE)


def to_pcm(sound: Sound) -> Pcm:
    return np.rint(np.clip(sound, -1, 1) * _FULL_SCALE).astype(np.int16)


def from_pcm(pcm: Pcm) -> Sound:
    return pcm.astype(np.float32) / np.float32(_FULL_SCALE)


def wav_bytes(pcm: Pcm) -> bytes:
    """A 44-byte header and the samples. Some voice chips play any metadata as noise."""
    out = io.BytesIO()
    with wave.open(out, "wb") as file:
        file.setparams((1, 2, RATE, len(pcm), "NONE", ""))
        file.writeframes(pcm.tobytes())
    return out.getvalue()


def pcm_of_wav(wav: bytes) -> Pcm:
    """The inverse of `wav_bytes`. Raises ValueError for another form, or a file cut short."""
    with wave.open(io.BytesIO(wav)) as file:
        if file.getparams()[:3] != (1, 2, RATE):
            raise ValueError("not 44.1 kHz mono 16-bit")
        return np.frombuffer(file.readframes(file.getnframes()), np.int16, file.getnframes())


def opus_bytes(sound: Sound, bit_rate: int) -> bytes:
    out = io.BytesIO()
    # Without bitexact each file gets a random serial number, and every rebuild changes them all.
    with av.open(out, "w", format="ogg", options={"fflags": "+bitexact"}) as container:
        stream = container.add_stream("libopus", rate=48000, layout="mono")
        assert isinstance(stream, av.AudioStream)
        stream.codec_context.bit_rate = bit_rate
        container.mux(stream.encode(_frame(sound, RATE)))
        container.mux(stream.encode(None))
    return out.getvalue()


def _frame(sound: Sound, rate: int) -> av.AudioFrame:
    row = np.ascontiguousarray(sound, np.float32)[np.newaxis]
    frame = av.AudioFrame.from_ndarray(row, format="flt", layout="mono")
    frame.sample_rate, frame.time_base, frame.pts = rate, Fraction(1, rate), 0
    return frame
