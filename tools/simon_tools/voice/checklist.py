"""`simon card --list`: what to record for a whole new voice, and what is still missing."""

from collections.abc import Sequence
from pathlib import Path

from simon_tools.common.facts import Track
from simon_tools.voice import joining
from simon_tools.voice.joining import Clip
from simon_tools.voice.naming import file_stem
from simon_tools.voice.recordings import read_recordings

_JOINED = """
Scores, moves and the other numbers are joined from these. Any of them can be recorded whole
instead, with a name such as "Naboo 3, Trade Federation 2", "move 4", "21" or "you reached 6"."""


def print_lines(recordings: Path | None = None) -> int:
    """Returns 1 if some recording will not do."""
    basics = joining.basic_clips()
    if recordings is None:
        _print_table(basics)
        print(_JOINED)
        return 0
    found = read_recordings(recordings, joining.clips())
    print(found.summary())
    if found.problems:
        print("\nThese will not do:", *found.problems, sep="\n  ")
    needed = set().union(*joining.tracks(set(basics), found.sounds).values())
    missing = [clip for clip in basics if clip in needed and clip not in found.sounds]
    effects = [clip for clip in missing if isinstance(clip, Track) and clip.is_effect]
    if spoken := [clip for clip in missing if clip not in effects]:
        print(f"\nStill in the toy's voice: {len(spoken)}.")
        _print_table(spoken)
    else:
        print("\nNothing is missing: every word is in your voice.")
    if effects:
        print(f"\nThe toy keeps these effects: {', '.join(clip.words for clip in effects)}.")
    return 1 if found.problems else 0


def _print_table(clips: Sequence[Clip]) -> None:
    rows = [("Track", "Line", "Name of its recording")]
    rows += [
        (clip.file if isinstance(clip, Track) else "(a part)", clip.words, file_stem(clip.words))
        for clip in clips
    ]
    width = max(len(words) for _, words, _ in rows)
    for file, words, stem in rows:
        print(f"{file:<10}  {words:<{width}}  {stem}")
