"""A folder of recordings: which line each file is, and its sound made ready to play."""

import mimetypes
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

from simon_tools.common.errors import SimonError
from simon_tools.common.files import offloaded
from simon_tools.common.progress import progress
from simon_tools.common.text import first_few
from simon_tools.voice import audio, decoding, mastering
from simon_tools.voice.decoding import UnusableError
from simon_tools.voice.joining import Clip
from simon_tools.voice.naming import Namer, UnclearNameError, key_of

LONGEST_SECONDS = 60
LONGEST_MS = LONGEST_SECONDS * 1000 + 200  # a compressed file of 60 s decodes to a little more

# A file of any other kind is a recording too if it has sound. These are even when damaged.
_SOUND_SUFFIXES = {
    *(".wav", ".mp3", ".flac", ".ogg", ".oga", ".opus", ".m4a", ".mp4", ".aac", ".qta"),
    *(".aif", ".aiff", ".caf", ".wma", ".amr", ".3gp", ".webm", ".mov", ".mkv", ".avi"),
}
_SYSTEM_NAMES = {
    *("thumbs.db", "ehthumbs.db", "desktop.ini", "$recycle.bin", "system volume information"),
    *("icon\r", "__macosx", "lost+found", "@eadir", "__pycache__"),
}

Line = TypeVar("Line", bound=Clip)


@dataclass(frozen=True)
class Recordings(Generic[Line]):
    sounds: dict[Line, audio.Pcm] = field(default_factory=dict)  # trimmed and levelled
    files: dict[Line, Path] = field(default_factory=dict)  # where each of those came from
    problems: list[str] = field(default_factory=list)  # one for each file that will not do
    skipped: list[Path] = field(default_factory=list)  # folders, pictures, notes

    def summary(self) -> str:
        """Which line each file became, and what was skipped."""
        width = max((len(path.name) for path in self.files.values()), default=0)
        rows = [f"Your recordings: {len(self.files)}."]
        rows += [f"  {path.name:<{width}}  is  {line.words}" for line, path in self.files.items()]
        if self.skipped:
            names = first_few([path.name for path in self.skipped])
            rows += [f"Skipped, as not recordings: {names}."]
        return "\n".join(rows)


def read_recordings(folder: Path, lines: Iterable[Line]) -> Recordings[Line]:
    """Matches the folder's sound and video files to `lines` by their words.

    Lines with the same words share a recording. Only an unreadable folder raises SimonError.
    """
    lines_by_key: dict[str, list[Line]] = {}
    for line in lines:
        lines_by_key.setdefault(key_of(line.words), []).append(line)
    entries = _entries(folder)
    files = list(filter(_is_recording, entries))
    namer = Namer((same[0].words for same in lines_by_key.values()), map(_stem, files))
    found = Recordings[Line]()
    for path, problem in offloaded(folder).items():
        if path.suffix.lower() in _SOUND_SUFFIXES:
            found.problems.append(problem)
    sources: dict[str, Path] = {}
    for path in progress(files, "Reading recordings"):
        try:
            key = namer.key_for(_stem(path))
            words = lines_by_key[key][0].words
            if sources.setdefault(key, path) != path:
                raise UnusableError(f'is the same line as "{sources[key].name}". Keep one')
            sound = _mastered(path, is_speech=not words.startswith("["))
        except (UnclearNameError, UnusableError) as error:
            found.problems.append(f'"{path.name}" {error}.')
        else:
            found.sounds.update(dict.fromkeys(lines_by_key[key], sound))
            found.files.update(dict.fromkeys(lines_by_key[key], path))
    for path in (path for path in entries if path not in files):
        # An editor's project, say, that alone bears a line's name was meant as its recording.
        is_named = key_of(_stem(path)) in lines_by_key.keys() - sources.keys()
        if is_named and not path.is_dir() and not _is_text_or_picture(path):
            found.problems.append(f'"{path.name}" is not a sound file. Export it as WAV or MP3.')
        else:
            found.skipped.append(path)
    return found


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not _is_system_litter(path.name))
    except FileNotFoundError as error:
        raise SimonError(f"The recordings folder {folder} does not exist.") from error
    except NotADirectoryError as error:
        raise SimonError(f"{folder} is a file. Give the folder of recordings.") from error
    except OSError as error:
        raise SimonError(f"Cannot read the recordings in {folder}: {error.strerror}.") from error


def _is_system_litter(name: str) -> bool:
    return (
        name.startswith((".", "~$"))
        or name.endswith(("~", "Zone.Identifier"))
        or name.casefold() in _SYSTEM_NAMES
    )


def _is_recording(path: Path) -> bool:
    is_known = path.suffix.lower() in _SOUND_SUFFIXES
    return not path.is_dir() and (is_known or decoding.has_sound(path))


def _is_text_or_picture(path: Path) -> bool:
    return (mimetypes.guess_type(path.name)[0] or "").startswith(("text/", "image/"))


def _stem(path: Path) -> str:
    # In "1. try again", what follows the dot is no extension.
    name = Path(path.stem if path.suffix[1:].isalnum() else path.name)
    # Where Windows hides extensions, people type a second one.
    return name.stem if name.suffix.lower() in _SOUND_SUFFIXES else name.name


def _mastered(path: Path, is_speech: bool) -> audio.Pcm:
    sound = decoding.decode(path, LONGEST_SECONDS + 1)
    if audio.duration_ms(sound) > LONGEST_MS - mastering.TAIL_MS:
        raise UnusableError(f"is too long. Cut it to {LONGEST_SECONDS} seconds or less")
    if mastering.is_silent(sound):
        raise UnusableError("is silent. Record it again, nearer the microphone")
    return audio.to_pcm(mastering.level(mastering.trim(sound, is_speech)))
