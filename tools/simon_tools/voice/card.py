"""The voice chip's SD card: writing one, and reading one."""

import io
import re
import wave
import zipfile
from collections.abc import Container, Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from simon_tools.common import backups, facts
from simon_tools.common.errors import SimonError
from simon_tools.common.progress import progress
from simon_tools.common.text import first_few
from simon_tools.voice import audio, disk, joining, pack, unmarked
from simon_tools.voice.joining import Clip
from simon_tools.voice.manifest import Manifest
from simon_tools.voice.voice import Voice, load_voice

_LISTING = "tracks.json"
# A family's recordings are kept apart from the tracks that are joined from them. Each is a WAV
# file such as "01/028.wav" or "words/zero.wav", and a later release may have more such names.
_RECORDINGS = "simon-recordings.zip"
_RECORDING_NAME = re.compile(r"\w+/\w+\.wav")
# The chip goes by the leading digits, and does not mind what follows them.
_PLAYABLE_NAME = re.compile(r"([0-9]{3})(?![0-9]).*\.(wav|mp3|wma)", re.IGNORECASE)


def write_card(folder: Path, recordings: Path | None = None, toy_voice: bool = False) -> None:
    """Write each track from `recordings`, or else from those on the card, or else from the pack."""
    try:
        drive = disk.Disk(folder)
        new = {_wav_name(c): audio.wav_bytes(pcm) for c, pcm in load_voice(recordings).own.items()}
        card = Manifest(folder)
        zipped, in_tracks = _recordings_in_zip(folder), _recordings_in_tracks(card)
        old = in_tracks if zipped is None else zipped
        own = new if toy_voice else old | new
        wavs = {clip: own.get(_wav_name(clip)) for clip in joining.clips()}
        voice = Voice({clip: audio.pcm_of_wav(wav) for clip, wav in wavs.items() if wav})
        # The recordings go first: a run that is cut short leaves tracks of both voices.
        files = {_RECORDINGS: backups.zipped(sorted(own.items())), **_tracks(voice)}
        stale = card.stale(files)
        obstacles = {*card.obstacles(stale), *_rivals(folder)}
        if zipped is not None:  # whoever put it there, all that it holds is kept or backed up
            obstacles.discard(folder / _RECORDINGS)
        if foreign := sorted(obstacles):
            names = first_few([path.relative_to(folder).as_posix() for path in foreign])
            raise SimonError(
                f"Nothing was written. The toy needs the place of these files in {folder}, which "
                f"`simon card` did not write, or which have changed since: {names}. "
                "Move them off the card, or use an empty one, and run this again."
            )
        if stale:
            drive.check_room(card.bytes_needed(stale))
        _back_up(old, own.items())
        _back_up(in_tracks, {*own.items(), *old.items()})  # the zip may not be these tracks'
        card.write(files, stale)
        _report(folder, len(stale.keys() - {_LISTING, _RECORDINGS}), voice)
    except OSError as error:
        raise disk.explain(error, folder) from error
    print(drive.advice())


def _recordings_in_zip(folder: Path) -> dict[str, bytes] | None:
    """None if it is missing or damaged. It has its own checksums, so a backup may be copied in."""
    path = folder / _RECORDINGS
    contents = path.read_bytes() if path.is_file() else b""
    # zipfile, its decompressors and wave each have several exceptions for a damaged file.
    with suppress(Exception), zipfile.ZipFile(io.BytesIO(contents)) as archive:
        if all(map(_RECORDING_NAME.fullmatch, names := archive.namelist())):
            return {name: audio.wav_bytes(audio.pcm_of_wav(archive.read(name))) for name in names}
    return None


def _back_up(recordings: dict[str, bytes], safe: Container[tuple[str, bytes]]) -> None:
    if not all(recording in safe for recording in recordings.items()):
        copy = backups.save("card-recordings", ".zip", backups.zipped(sorted(recordings.items())))
        print(f"The card's earlier recordings are saved on this computer, in {copy}.")


def _recordings_in_tracks(card: Manifest) -> dict[str, bytes]:
    wavs = {track: card.read_intact(track.file) for track in facts.tracks()}
    own = unmarked.own_clips(
        {track: audio.pcm_of_wav(wav).tobytes() for track, wav in wavs.items() if wav},
        silence=lambda pause: bytes(2 * (pause.ms * audio.RATE // 1000)),
        decode=lambda sound: np.frombuffer(sound, np.int16),
    )
    return {_wav_name(c): audio.wav_bytes(np.frombuffer(own[c], np.int16)) for c in own}


def read_card(folder: Path) -> dict[facts.Track, audio.Pcm]:
    """The tracks that a chip would find. All at once, so that the card may be taken out."""
    try:
        found = {track: path for track, path in _playable(folder) if path.suffix.lower() == ".wav"}
        sounds = {track: _read_wav(path) for track, path in found.items()}
    except OSError as error:
        raise SimonError(f"Cannot read {error.filename or folder}: {error.strerror}.") from error
    if not sounds:
        raise SimonError(
            f"{folder} is not a voice card: it has no track such as 01/001.wav. "
            "Make one with `simon card`."
        )
    return sounds


def _wav_name(clip: Clip) -> str:
    return f"{joining.name_of(clip)}.wav"


def _tracks(voice: Voice) -> dict[str, bytes]:
    """Their files, with the listing last so that a new card has one only when it is whole."""
    tracks = progress(list(voice.tracks), "Preparing tracks")
    files = {track.file: audio.wav_bytes(voice.samples(track)) for track in tracks}
    rows = [{"file": t.file, "words": t.words, "ms": voice.length_ms(t)} for t in voice.tracks]
    return files | {_LISTING: pack.json_rows(rows)}


def _playable(folder: Path) -> Iterator[tuple[facts.Track, Path]]:
    """Each file that the chip might play for one of our tracks, such as "01/001 song.mp3"."""
    tracks = {track.file: track for track in facts.tracks()}
    for path in sorted(folder.glob("[0-9][0-9]/*")):
        name = _PLAYABLE_NAME.fullmatch(path.name)
        if name and (track := tracks.get(f"{path.parent.name}/{name[1]}.wav")) and path.is_file():
            yield track, path


def _rivals(folder: Path) -> Iterator[Path]:
    for track, path in _playable(folder):
        if not ((ours := folder / track.file).exists() and path.samefile(ours)):
            yield path


def _read_wav(path: Path) -> audio.Pcm:
    try:
        return audio.pcm_of_wav(path.read_bytes())
    except (ValueError, wave.Error, EOFError, RuntimeError) as error:  # the last: a chunk's size
        raise SimonError(
            f"{path} is not a whole 44.1 kHz mono 16-bit WAV file. "
            "Write the card again with `simon card`; `--recordings` converts your own sounds."
        ) from error


def _report(folder: Path, written: int, voice: Voice) -> None:
    total = len(voice.tracks)
    print(f"{folder} has all {total} tracks: {written} written, {total - written} already there.")
    if voice.own:
        own = sum(any(piece in voice.own for piece in pieces) for pieces in voice.tracks.values())
        print(f"Tracks from your recordings: {own}.")
    if lacking := [f'"{track.words}"' for track in facts.tracks() if track not in voice.tracks]:
        print(f"Left out, as neither recorded nor made by `make voice`: {first_few(lacking)}")
    if any(folder.glob("[0-9][0-9]/._*")):
        print(
            'macOS has left hidden "._" files among the tracks, and some chips count them as '
            f'tracks. Remove them with: dot_clean -m "{folder}"'
        )
