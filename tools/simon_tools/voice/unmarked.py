"""Finds a family's recordings in a card's tracks, and in a voice.bin that does not list them.

Our own clips are known by their fingerprints, and anything else is the family's. A digest would
not do: Opus decodes a little differently on each kind of computer.

fingerprints.json has every track of the cards of releases 1.0 and 1.1, the words that 1.1 joined,
and every clip of 1.1's voice.bin at each rate. It is history, so a new pack does not change it.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simon_tools.common.facts import Track
from simon_tools.voice import joining, pack
from simon_tools.voice.joining import Clip, Pause, Piece, Word

_STRETCHES = 16
_LEVEL_UNIT = 64  # of a 16-bit sample, so that a level fits a byte
# In those units. Noise of two bits moves a level by 2 at most, and no two of the pack's clips are
# nearer than 18.
_TOLERANCE = 4


def own_clips(
    tracks: Mapping[Track, bytes],
    silence: Callable[[Pause], bytes],
    decode: Callable[[bytes], NDArray[Any]],
) -> dict[Clip, bytes]:
    """Undoes the joining. A track that is not its parts end to end was recorded whole.

    `tracks` and `silence` are in any encoding in which joining sounds is joining their bytes.
    """
    known: dict[Piece, bytes] = dict(tracks.items())
    known |= {p: silence(p) for p in set().union(*joining.parts().values()) if isinstance(p, Pause)}

    def joined(parts: Iterable[Piece]) -> bytes:
        return b"".join(known.get(part, b"matches nothing") for part in parts)

    clips: dict[Clip, bytes] = {}
    for track in filter(set(joining.clips()).__contains__, tracks):
        sound, parts = tracks[track], joining.parts().get(track, ())
        # A word is no track of its own, so it is what lies between the other parts.
        if word := next((part for part in parts if isinstance(part, Word)), None):
            at = parts.index(word)
            before, after = joined(parts[:at]), joined(parts[at + 1 :])
            between = sound[len(before) : len(sound) - len(after)]
            if sound == before + between + after and clips.setdefault(word, between) == between:
                continue
        if sound != joined(parts):
            clips[track] = sound
    return {c: sound for c, sound in clips.items() if sound and not _is_ours(c, decode(sound))}


def _is_ours(clip: Clip, samples: NDArray[Any]) -> bool:
    """A fingerprint is the length, and the level in each of a few equal stretches."""
    levels = _levels(samples)

    def matches(length: int, our_levels: Iterable[int]) -> bool:
        return length == samples.size and np.allclose(levels, [*our_levels], 0, _TOLERANCE)

    released = _released().get(joining.name_of(clip), ())
    return any(matches(length, bytes.fromhex(text)) for length, text in released) or (
        clip in pack.entries() and matches(len(ours := pack.samples(clip)), _levels(ours))
    )


def _levels(samples: NDArray[Any]) -> list[int]:
    stretches = np.array_split(samples.ravel(), _STRETCHES)
    return [min(255, round(each.std() / _LEVEL_UNIT)) for each in stretches]


@cache
def _released() -> dict[str, list[tuple[int, str]]]:
    return dict(json.loads(Path(__file__).with_name("fingerprints.json").read_bytes()))
