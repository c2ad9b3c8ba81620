"""What the virtual toy speaks with, by the options of `simon play` and `simon demo`."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from simon_tools.common.errors import SimonError
from simon_tools.common.facts import Track, voice_file
from simon_tools.sim.rig.chip import Card, Habits, habits_named
from simon_tools.voice import pack_cache
from simon_tools.voice.audio import Pcm, duration_ms
from simon_tools.voice.card import read_card
from simon_tools.voice.voice import Voice, load_voice
from simon_tools.voice.voice_bin import LARGEST, PERIODS, VoiceBin


@dataclass(frozen=True)
class Voices:
    habits: Habits | None  # of the chip, if there is one
    card: Card
    samples: Callable[[Track], Pcm]  # of a track on that card
    files: dict[str, bytes]  # for the Pico's flash, in place of the pack's built-in voice


def load_voices(
    chip: str | None = None, card: Path | None = None, recordings: Path | None = None
) -> Voices:
    """The recordings take the place of their lines in both voices, even on a card."""
    habits = habits_named(chip or ("original" if card else "none"))
    if card and not habits:
        raise SimonError("A card needs a voice chip. Leave out --card or --chip none.")
    with redirect_stdout(sys.stderr):  # which line each file became is no part of a transcript
        voice = load_voice(recordings)
    sounds = read_card(card) if card else {}
    lengths = {track: duration_ms(sound) for track, sound in sounds.items()}
    for track, pieces in voice.tracks.items():
        if card is None or any(piece in voice.own for piece in pieces):
            sounds.pop(track, None)
            lengths[track] = voice.length_ms(track)
    return Voices(
        habits,
        card={(track.folder, track.number): (track, ms) for track, ms in lengths.items()},
        samples=lambda track: sounds[track] if track in sounds else voice.samples(track),
        files={voice_file.MAIN_FILE: _voice_bin(voice)} if recordings else {},
    )


def _voice_bin(voice: Voice) -> bytes:
    """At the best quality that its format has room for."""
    file = VoiceBin(voice)
    for periods in PERIODS:
        if file.size(periods) <= LARGEST:
            return file.contents(periods, pack_cache.voice_bin(periods))
    raise SimonError("The recordings are far too long for any Pico. Shorten some.")
