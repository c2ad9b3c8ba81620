"""Writes the built-in voice's files, and reads a family's recordings back from voice.bin.

docs/maintainers/voice.md describes the format.
"""

import io
import itertools
import json
import math
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from simon_tools.common import facts
from simon_tools.common.facts import voice_file, wiring
from simon_tools.voice import adpcm, audio, joining, pack, shaping, unmarked
from simon_tools.voice.audio import Pcm, Sound
from simon_tools.voice.joining import Clip, Pause, name_of
from simon_tools.voice.voice import Voice

# The carrier's periods in a sample: from 16 down to 6.4 kHz. A rate between these would jitter.
PERIODS = range(voice_file.BEST_PERIODS, 11)
BLOCK_BYTES: int = voice_file.BLOCK_BYTES
LARGEST = 0xFFFF * BLOCK_BYTES  # the index numbers blocks with 16 bits

_BLOCK_SAMPLES: int = voice_file.BLOCK_SAMPLES
_HEADER_WORDS = 6


class Encoded(NamedTuple):
    """A recording as a toy has it."""

    periods: int
    blocks: bytes


def rate_of(periods: int) -> int:
    return round(int(wiring.CARRIER_HZ) / periods)


def bytes_per_second(periods: int) -> float:
    return rate_of(periods) * BLOCK_BYTES / _BLOCK_SAMPLES


def pack_clips() -> list[Clip]:
    """Without the whole moves: joining those saves five seconds."""
    return [clip for clip in pack.entries() if clip not in facts.moves()]


class VoiceBin:
    """Each clip comes from `voice`'s recordings, or else from `kept`, or else from `packed`."""

    def __init__(
        self,
        voice: Voice,
        kept: Mapping[str, Encoded] | None = None,
        packed: Collection[Clip] | None = None,
    ) -> None:
        self._voice = voice
        new = {name_of(clip): clip for clip in voice.own}
        self._kept = {name: clip for name, clip in (kept or {}).items() if name not in new}
        self.kept_periods = {clip.periods for clip in self._kept.values()}
        self.own_names = sorted({*new, *self._kept})
        own = {clip for clip in joining.clips() if name_of(clip) in self.own_names}
        tracks = joining.tracks(set(pack_clips() if packed is None else packed), own)
        self._tracks = {track.in_firmware: list(map(name_of, tracks[track])) for track in tracks}
        pieces = new | {name_of(piece): piece for each in tracks.values() for piece in each}
        self._to_encode = {name: pieces[name] for name in pieces if name not in self._kept}
        self._names = list(dict.fromkeys([*self.own_names, *pieces]))  # in the file's order

    def size(self, periods: int) -> int:
        """In bytes, at most, and without encoding anything."""
        counts = {name: self._blocks(name, periods) for name in self._names}
        index = _index(self._tracks, counts, periods, self.own_names)
        return len(index) + BLOCK_BYTES * sum(counts.values())

    def contents(self, periods: int = PERIODS[0], plain: bytes = b"") -> bytes:
        """Kept recordings of this rate are copied as they are. Others have to be encoded again.

        The pack's clips are copied from `plain`, its own file at this rate, which saves seconds.
        """
        packed = VoiceBin(Voice())._clips_in(plain) if plain else {}
        clips = {name: packed[name] for name in packed.keys() - self.own_names}
        clips |= {name: clip.blocks for name, clip in self._kept.items() if clip.periods == periods}
        clips |= _encoded({n: self._duties(n, periods) for n in self._names if n not in clips})
        counts = {name: len(clips[name]) // BLOCK_BYTES for name in self._names}
        index = _index(self._tracks, counts, periods, self.own_names)
        return index + b"".join(clips[name] for name in self._names)

    def _clips_in(self, contents: bytes) -> dict[str, bytes]:
        index, clips = voice_file.VoiceFile(io.BytesIO(contents)), {}
        for track, names in self._tracks.items():
            pieces = index.pieces(track)
            for name, first, count in zip(names, pieces[::2], pieces[1::2], strict=True):
                clips[name] = contents[index.position_of(first) : index.position_of(first + count)]
        return clips

    def _blocks(self, name: str, periods: int) -> int:
        if clip := self._kept.get(name):
            return math.ceil(len(clip.blocks) // BLOCK_BYTES * clip.periods / periods)
        samples = (self._voice.piece_ms(self._to_encode[name]) + 1) * audio.RATE // 1000
        return math.ceil(shaping.length(samples, rate_of(periods)) / _BLOCK_SAMPLES)

    def _duties(self, name: str, periods: int) -> Sound:
        if name not in self._kept:
            return shaping.duties(self._voice.sound(self._to_encode[name]), rate_of(periods))
        clip = self._kept[name]
        duties = (adpcm.decode(clip.blocks).ravel() / voice_file.FULL_SCALE).astype(np.float32)
        duties = audio.resampled(duties, rate_of(periods), rate_of(clip.periods))
        # The last duty stays on the pin, so it has to be 0.
        inner = duties[1 : self._blocks(name, periods) * _BLOCK_SAMPLES - 1]
        return np.pad(np.clip(inner, 0, 1), 1)


def line_file(words: str, samples: Pcm, periods: int = PERIODS[0]) -> tuple[str, bytes]:
    """The path on the Pico and the contents of the file that speaks a builder's line."""
    blocks = adpcm.encode(adpcm.in_blocks(shaping.duties(samples, rate_of(periods))))
    index = _index({0: [words]}, {words: len(blocks) // BLOCK_BYTES}, periods, None)
    return voice_file.file_for(0, words), index + blocks + words.encode()


def read_back(read: Callable[[int], bytes]) -> tuple[int, dict[str, Encoded]]:
    """A voice.bin's periods, and the family's recordings by their clips' names.

    `read` gives up to so many bytes from the file's start, and is asked for no more than it takes.
    Raises ValueError for a file that is damaged, or of another kind.
    """
    header = voice_file.VoiceFile(io.BytesIO(read(2 * _HEADER_WORDS)))
    periods, index = header.periods, read(header.position_of(0))
    if periods not in PERIODS:
        raise ValueError("not a voice file of this version")
    end_of_tracks = _word(index, _HEADER_WORDS + header.folders)
    list_at = 2 * _word(index, end_of_tracks)
    if list_at == header.position_of(0):  # release 1.1 listed none
        tracks = _tracks_in(read(header.position_of(0) + LARGEST))
        found = unmarked.own_clips(tracks, partial(_silence, periods), adpcm.decode)
        return periods, {name_of(clip): Encoded(periods, blocks) for clip, blocks in found.items()}
    counts = json.loads(index[list_at:])
    if not isinstance(counts, dict) or not all(type(n) is int and n > 0 for n in counts.values()):
        raise ValueError("damaged list of recordings")
    file = io.BytesIO(read(header.position_of(sum(counts.values()))) if counts else b"")
    file.seek(header.position_of(0))
    return periods, {name: Encoded(periods, _next_blocks(file, n)) for name, n in counts.items()}


def own_clips(contents: bytes) -> dict[str, Encoded]:
    return read_back(lambda size: contents[:size])[1]


def _tracks_in(contents: bytes) -> dict[facts.Track, bytes]:
    file = io.BytesIO(contents)
    index = voice_file.VoiceFile(file)
    tracks: dict[facts.Track, bytes] = {}
    for track in facts.tracks():
        pieces = index.pieces(track.in_firmware)
        for first, count in zip(pieces[::2], pieces[1::2], strict=True):
            file.seek(index.position_of(first))
            tracks[track] = tracks.get(track, b"") + _next_blocks(file, count)
    return tracks


def _silence(periods: int, pause: Pause) -> bytes:
    return adpcm.encode(adpcm.in_blocks(np.zeros(pause.ms * rate_of(periods) // 1000, np.float32)))


def _next_blocks(file: io.BytesIO, count: int) -> bytes:
    if len(blocks := file.read(min(LARGEST, BLOCK_BYTES * count))) < BLOCK_BYTES * count:
        raise ValueError("cut short")
    return blocks


def _word(contents: bytes, position: int) -> int:
    return int.from_bytes(contents[2 * position : 2 * position + 2], "little")


def _encoded(duties: Mapping[str, Sound]) -> dict[str, bytes]:
    """All in one pass, which is a hundred times quicker than a pass for each."""
    rows = {name: adpcm.in_blocks(each) for name, each in duties.items()}
    blocks = io.BytesIO(adpcm.encode(np.concatenate(list(rows.values()))) if rows else b"")
    return {name: blocks.read(BLOCK_BYTES * len(each)) for name, each in rows.items()}


def _index(
    tracks: Mapping[int, Sequence[str]],
    counts: Mapping[str, int],
    periods: int,
    own_names: Sequence[str] | None,
) -> bytes:
    """All before the blocks. `counts` has each piece's number of blocks, in the file's order."""
    firsts = dict(zip(counts, itertools.accumulate(counts.values(), initial=0), strict=False))
    folders = [
        range(first, max((t + 1 for t in tracks if first <= t < first + 1000), default=first))
        for first in range(0, max(tracks, default=-1) + 1, 1000)
    ]
    rows = [
        [word for name in tracks.get(track, ()) for word in (firsts[name], counts[name])]
        for track in itertools.chain(*folders)
    ]
    # An entry of the first two tables is a position in the next.
    tracks_at = _HEADER_WORDS + len(folders) + 1
    tables = [
        *itertools.accumulate(map(len, folders), initial=tracks_at),
        *itertools.accumulate(map(len, rows), initial=tracks_at + len(rows) + 1),
        *itertools.chain(*rows),
    ]
    own = b"" if own_names is None else json.dumps({n: counts[n] for n in own_names}).encode()
    own += b" " * (len(own) % 2)
    words = [periods, len(folders), _HEADER_WORDS + len(tables) + len(own) // 2, *tables]
    return bytes(voice_file.SIGNATURE) + np.array(words).astype("<u2").tobytes() + own
