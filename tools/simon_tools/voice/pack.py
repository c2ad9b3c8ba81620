"""The voice pack that ships in the package: an Opus file for each clip, and an index."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from simon_tools.common import facts
from simon_tools.common.errors import SimonError
from simon_tools.common.facts import Track
from simon_tools.voice import joining
from simon_tools.voice.joining import Clip, Pause, Piece

if TYPE_CHECKING:
    from simon_tools.voice.audio import Pcm

FOLDER = Path(__file__).with_name("clips")
INDEX = "index.json"


class Entry(NamedTuple):
    words: str
    ms: int


def file_name(clip: Clip) -> str:
    return f"{joining.name_of(clip)}.opus"


@cache
def entries() -> dict[Clip, Entry]:
    index = json.loads((FOLDER / INDEX).read_bytes())
    found = {entry["file"]: Entry(entry["words"], entry["ms"]) for entry in index}
    clips = (*joining.clips(), facts.lines.SILENCE)
    return {clip: found[file_name(clip)] for clip in clips if file_name(clip) in found}


def tracks() -> list[Track]:
    """The script's tracks that the pack can say. A line added since `make voice` is not one."""
    return list(joining.tracks(entries()))


@cache
def length_ms(piece: Piece) -> int:
    parts = joining.pieces(piece, entries())
    return sum((part if isinstance(part, Pause) else entries()[part]).ms for part in parts)


@cache
def samples(clip: Clip) -> "Pcm":
    """Exactly as long as the index says."""
    from simon_tools.voice import audio, decoding  # slow to load, and the bench needs only lengths

    try:
        sound = decoding.decode(FOLDER / file_name(clip))
    except decoding.UnusableError as error:
        raise SimonError(
            f"The voice pack's {file_name(clip)} {error}. Install simon-station again."
        ) from error
    return audio.to_pcm(audio.fitted(sound, entries()[clip].ms))


def json_rows(rows: Iterable[object]) -> bytes:
    """A list with an item on each line, as the index and a card's tracks.json are written."""
    return ("[" + ",\n ".join(map(json.dumps, rows)) + "]\n").encode()
