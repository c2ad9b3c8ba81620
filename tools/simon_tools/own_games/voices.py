"""Turns the recordings beside a builder's games into files for the built-in voice."""

from collections.abc import Mapping
from pathlib import Path

from simon_tools.common.facts import Track
from simon_tools.voice.naming import key_of
from simon_tools.voice.recordings import read_recordings
from simon_tools.voice.voice_bin import PERIODS, line_file

_BYTES_AT_BEST = 100_000  # more would crowd the toy's own voice, so the quality drops instead


def read_voices(
    folder: Path, lines: list[Track], names: Mapping[str, Track]
) -> tuple[dict[str, bytes], list[str]]:
    """The files by their paths on the Pico, and notes. A game's stem in `names` names one too."""
    taken = {key_of(line.words) for line in lines}
    aliases = {
        Track(0, 0, stem, ""): name
        for stem, name in names.items()
        if key_of(stem) not in taken and not name.folder
    }
    found = read_recordings(folder, [*lines, *aliases])
    # Where a name has a recording by its words too, that one wins.
    sources = {name: alias for alias, name in aliases.items() if alias in found.sounds}
    sources |= {line: line for line in lines if line in found.sounds}
    for periods in PERIODS:
        files = dict(
            line_file(line.words, found.sounds[source], periods) for line, source in sources.items()
        )
        if sum(map(len, files.values())) <= _BYTES_AT_BEST:
            break
    notes = [f'{found.files[s].name} speaks "{line.words}"' for line, s in sources.items()]
    notes += [f"Not used: {problem}" for problem in found.problems]
    return files, notes
