"""Brings the pack up to date, and changes it only if a recognizer understands the result.

A log beside this file keeps what each clip was made from and what each line was heard as, so that
only new and changed ones cost any time.
"""

import hashlib
import inspect
import json
import shutil
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from simon_dev.studio import effects, grading, music, synth
from simon_tools.common import facts
from simon_tools.common.errors import SimonError
from simon_tools.common.facts import Track, lines
from simon_tools.common.files import write_whole
from simon_tools.common.progress import progress
from simon_tools.voice import audio, decoding, joining, mastering, pack
from simon_tools.voice.audio import Sound
from simon_tools.voice.joining import Clip, Pause, Piece

if TYPE_CHECKING:
    from simon_dev.studio.speech import Speaker  # needs the `voice` extra

LOG = Path(__file__).with_name("log.json")

_SPEECH_BIT_RATE = 40_000
_EFFECT_BIT_RATE = 96_000
_EFFECTS: dict[Clip, Callable[[], synth.Wave]] = {
    lines.EXPLOSION: effects.explosion,
    lines.DOUBLE_EXPLOSION: effects.double_explosion,
    lines.DROID_CHIRP: effects.droid_chirp,
    lines.BUZZ: effects.buzz,
    lines.MUSIC: music.fanfare,
    lines.SILENCE: effects.silence,
}


class Log:
    """Transcripts are filed by the sound's digest, so those of a failed run stay of use."""

    def __init__(self, path: Path, is_fresh: bool = False) -> None:
        self._path = path
        kept = json.loads(path.read_bytes()) if path.exists() and not is_fresh else {}
        self.recipes: dict[str, str] = kept.get("recipes", {})  # by the digest of a clip's file
        self.heard: dict[str, str] = kept.get("heard", {})  # by the digest of a line's pieces

    def save(self) -> None:
        contents = {"recipes": self.recipes, "heard": self.heard}
        write_whole(self._path, (json.dumps(contents, indent=0) + "\n").encode())


def pack_clips() -> list[Clip]:
    """The moves are kept whole too: they are few, and sound better that way."""
    wanted = {*joining.basic_clips(), *facts.moves(), lines.SILENCE}
    return [clip for clip in dict.fromkeys([*facts.tracks(), *joining.clips()]) if clip in wanted]


def sound_digests(folder: Path) -> dict[Track, str]:
    """For each spoken line, a digest that changes with its sound."""
    clips = {clip: _digest(_path(folder, clip).read_bytes()) for clip in pack_clips()}

    def digest(pieces: tuple[Piece, ...]) -> str:
        parts = [str(piece.ms) if isinstance(piece, Pause) else clips[piece] for piece in pieces]
        return _digest(" ".join(parts).encode())

    spoken = [track for track in facts.tracks() if not track.is_effect]
    return {track: digest(joining.pieces(track, clips)) for track in spoken}


def update(folder: Path, log: Log, speaker: "Speaker", hear: Callable[[Sound], str]) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        draft = Path(temporary, folder.name)
        recipes = _record(draft, folder, log, speaker)
        heard = _audition(draft, log, hear)
        if folder.exists():
            shutil.rmtree(folder)
        shutil.move(draft, folder)
    log.recipes, log.heard = recipes, heard
    log.save()
    size = sum(path.stat().st_size for path in folder.rglob("*.*"))
    print(f"{folder} has {len(pack_clips())} clips, {size / 1e6:.1f} MB.")


def _record(draft: Path, old: Path, log: Log, speaker: "Speaker") -> dict[str, str]:
    """Fills `draft`, and returns its clips' recipes."""
    recipes, index, made = {}, [], 0
    for clip in progress(pack_clips(), "Making clips"):
        recipe = _recipe(clip, speaker)
        data = _path(old, clip).read_bytes() if _path(old, clip).exists() else b""
        if log.recipes.get(_digest(data)) != recipe:
            data, made = _make(clip, speaker), made + 1
        write_whole(_path(draft, clip), data)
        recipes[_digest(data)] = recipe
        ms = audio.duration_ms(decoding.decode(_path(draft, clip)))
        index.append({"file": pack.file_name(clip), "words": clip.words, "ms": ms})
    (draft / pack.INDEX).write_bytes(pack.json_rows(index))
    print(f"Made {made} clips, and kept {len(index) - made}.")
    return recipes


def _recipe(clip: Clip, speaker: "Speaker") -> str:
    if not (isinstance(clip, Track) and clip.is_effect):
        return speaker.recipe(clip.words)
    if clip not in _EFFECTS:
        raise SimonError(f"The script has {clip.words}, but _EFFECTS in {__file__} does not.")
    source = Path(inspect.getfile(_EFFECTS[clip])).read_text("utf-8") + inspect.getsource(synth)
    return f"{_EFFECTS[clip].__name__} {_digest(source.encode())}"


def _make(clip: Clip, speaker: "Speaker") -> bytes:
    if clip not in _EFFECTS:
        return audio.opus_bytes(mastering.level(speaker.say(clip.words)), _SPEECH_BIT_RATE)
    sound = _EFFECTS[clip]().astype(np.float32)
    if sound.any():
        sound = mastering.level(mastering.trim(sound, is_speech=False))
    return audio.opus_bytes(sound, _EFFECT_BIT_RATE)


def _audition(draft: Path, log: Log, hear: Callable[[Sound], str]) -> dict[str, str]:
    """Listens to each line as a card will have it: compressed, then joined."""

    @cache
    def sound(piece: Piece) -> Sound:
        if isinstance(piece, Pause):
            return audio.fitted(np.zeros(0, np.float32), piece.ms)
        return decoding.decode(_path(draft, piece))

    digests, clips = sound_digests(draft), set(pack_clips())
    unheard = [track for track, digest in digests.items() if digest not in log.heard]
    for track in progress(unheard, "Recognizing lines"):
        joined = np.concatenate([sound(piece) for piece in joining.pieces(track, clips)])
        log.heard[digests[track]] = hear(joined)
        log.save()
    print(f"{len(unheard)} lines were new or changed.")
    transcripts = {track: log.heard[digest] for track, digest in digests.items()}
    grading.report(transcripts, "The old pack was kept.")
    return {digest: log.heard[digest] for digest in digests.values()}


def _path(folder: Path, clip: Clip) -> Path:
    return folder / pack.file_name(clip)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]
