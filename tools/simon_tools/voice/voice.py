"""A whole voice: a family's recordings, and the pack for the rest."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

import numpy as np

from simon_tools.common.errors import SimonError
from simon_tools.common.facts import Track
from simon_tools.voice import audio, joining, pack
from simon_tools.voice.audio import Pcm
from simon_tools.voice.joining import Clip, Pause, Piece
from simon_tools.voice.recordings import LONGEST_MS, LONGEST_SECONDS, read_recordings


class Voice:
    """All samples are mastered, and 16-bit mono at `audio.RATE`."""

    def __init__(self, own: Mapping[Clip, Pcm] | None = None) -> None:
        self.own = own or {}

    @cached_property
    def tracks(self) -> dict[Track, tuple[Piece, ...]]:
        """A line that neither the pack nor the recordings have is left out."""
        return joining.tracks(pack.entries(), self.own)

    def samples(self, track: Track) -> Pcm:
        return np.concatenate([self.sound(piece) for piece in self.tracks[track]])

    def length_ms(self, track: Track) -> int:
        return sum(map(self.piece_ms, self.tracks[track]))

    def piece_ms(self, piece: Piece) -> int:
        return audio.duration_ms(self.sound(piece)) if piece in self.own else pack.length_ms(piece)

    def sound(self, piece: Piece) -> Pcm:
        if isinstance(piece, Pause):
            return np.zeros(piece.ms * audio.RATE // 1000, np.int16)
        return self.own[piece] if piece in self.own else pack.samples(piece)


def load_voice(folder: Path | None = None) -> Voice:
    """With the recordings in `folder`, if one is given. Prints which line each file became.

    Raises one SimonError that names every file that will not do.
    """
    if folder is None:
        return Voice()
    recordings = read_recordings(folder, joining.clips())
    if recordings.problems:
        problems = "\n  ".join([f"Nothing was written. In {folder}:", *recordings.problems])
        raise SimonError(f"{problems}\n`simon card --list` shows the lines, and a name for each.")
    if not recordings.sounds:
        has_folders = any(map(Path.is_dir, recordings.skipped))
        raise SimonError(
            f'There are no recordings in {folder}. It needs files such as "select game.mp3".'
            + (" Folders inside it are not searched." if has_folders else "")
        )
    voice = Voice(recordings.sounds)
    longest = max(voice.tracks, key=voice.length_ms)
    if voice.length_ms(longest) > LONGEST_MS:
        files = recordings.files.items()
        names = sorted(f'"{path.name}"' for clip, path in files if clip in voice.tracks[longest])
        raise SimonError(
            f'Nothing was written. Joined from its words, "{longest.words}" would last over '
            f"{LONGEST_SECONDS} seconds. Shorten {' or '.join(names)}."
        )
    print(recordings.summary())
    return voice
