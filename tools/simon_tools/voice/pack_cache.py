"""The pack's own voice.bin. Encoding takes seconds, so it is kept in the user's cache."""

import hashlib
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from simon_tools.common import facts
from simon_tools.common.errors import SimonError
from simon_tools.common.files import cache_folder, write_whole
from simon_tools.common.importer import FIRMWARE
from simon_tools.voice import pack

_MOST_FILES = 16


@cache
def voice_bin(periods: int = facts.voice_file.BEST_PERIODS) -> bytes:
    path = cache_folder() / f"voice-{_recipe()}-{periods}.bin"
    with suppress(OSError):
        return path.read_bytes()
    from simon_tools.voice.voice import Voice  # NumPy and FFmpeg are slow to load
    from simon_tools.voice.voice_bin import VoiceBin

    contents = VoiceBin(Voice()).contents(periods)
    with suppress(OSError, SimonError):  # without a cache it is only slower
        write_whole(path, contents)
        oldest_first = sorted(path.parent.glob("voice-*.bin"), key=os.path.getmtime)
        for old in oldest_first[:-_MOST_FILES]:
            old.unlink()
    return contents


@cache
def _recipe() -> str:
    """A digest of all that the file is made from."""
    sources = [
        *Path(__file__).parent.glob("*.py"),
        *pack.FOLDER.rglob("*.*"),
        FIRMWARE / facts.voice_file.__file__,
    ]
    digest = hashlib.sha256(repr([track.file for track in pack.tracks()]).encode())
    for source in sorted(sources):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
