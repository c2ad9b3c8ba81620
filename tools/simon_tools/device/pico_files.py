"""The files of a connected Pico. Each call is small, since the Pico has little RAM."""

import base64
import errno
import hashlib
import re
import zlib
from collections.abc import Mapping, Sequence

from simon_tools.common.errors import SimonError
from simon_tools.common.facts import voice_file
from simon_tools.common.progress import progress
from simon_tools.common.text import printable
from simon_tools.device.image import space
from simon_tools.device.link import Link, PicoError

MAIN, PACKAGE, STAGING = "main.py", "simon", "simon-update"
SAVED_FILE, CRASH_FILE = "saved.json", "crash.txt"
VOICE: str = voice_file.MAIN_FILE

_CHUNK = 4096
_QUICK = 16 * 1024  # so much is read with no progress bar
_ANY_BYTES = "surrogateescape"
_NO_SPACE = re.compile(rf"OSError: (\[Errno )?{errno.ENOSPC}\b")
_RETRY = "Run `simon flash` again, with another cable if you have one."


def is_within(path: str, top: str) -> bool:
    return path == top or path.startswith(f"{top}/")


class PicoFiles:
    def __init__(self, link: Link) -> None:
        self.link = link
        link.load("files")
        link.call("settle")
        tree = {path.decode(errors=_ANY_BYTES): size for path, size in link.items("tree")}
        self.sizes: dict[str, int] = {path: size for path, size in tree.items() if size is not None}
        self.folders: set[str] = tree.keys() - self.sizes.keys()

    def within(self, top: str) -> list[str]:
        """That file, or all that are in that folder."""
        return [path for path in self.sizes if is_within(path, top)]

    def holds(self, path: str, contents: bytes) -> bool:
        digest = hashlib.sha256(contents).hexdigest()
        return self.sizes.get(path) == len(contents) and self.link.call("digest", path) == digest

    def read(self, path: str, most: int | None = None) -> bytes:
        end = self.sizes.get(path, 0) if most is None else min(most, self.sizes.get(path, 0))
        name = path.encode(errors=_ANY_BYTES)
        starts, contents = range(0, end, _CHUNK), bytearray()
        for start in progress(starts, f"Reading {printable(path)}") if end > _QUICK else starts:
            text, crc = self.link.call("read", name, min(_CHUNK, end - start), start)
            chunk = base64.b64decode(text)
            if zlib.crc32(chunk) != crc:
                raise SimonError(f"{printable(path)} did not arrive intact from the Pico. {_RETRY}")
            contents += chunk
        return bytes(contents)

    def delete(self, *tops: str) -> None:
        """Files, or folders with all that is in them."""
        for top in tops:
            for path in sorted([*self.sizes, *self.folders], reverse=True):
                if is_within(path, top):
                    self.link.call("delete", path.encode(errors=_ANY_BYTES))
                    self.sizes.pop(path, None)
                    self.folders.discard(path)

    def delete_empty_packages(self) -> None:
        """Even those would hide a module of the same name."""
        self.delete(
            *[top for top in self.folders if is_within(top, PACKAGE) and not self.within(top)]
        )

    def shortfall(self, files: Mapping[str, bytes]) -> int:
        """How many more free blocks it would take to `put` the files."""
        return (
            space.blocks_for(space.sizes_of(files)) + space.WORKING_BLOCKS - self.link.blocks()[1]
        )

    def put(self, files: Mapping[str, bytes], title: str, leaving: Sequence[str] = ()) -> None:
        """Each file appears whole or not at all, and `leaving` go only once all are on the Pico.

        main.py leaves first and arrives last, so a mix of two versions never runs.
        """
        staged = self._stage(files, title)
        leaving = [path for path in leaving if path not in files]
        if MAIN in files:
            self.delete(MAIN)
        self.delete(*(path for path in leaving if not is_within(path, PACKAGE)))
        for path in (path for path in files if path != MAIN):
            self._move(staged[path], path)
        # Old modules go after the new ones have come, so the next run still knows this for a toy.
        self.delete(*(path for path in leaving if path in self.sizes))
        if MAIN in files:
            self.delete_empty_packages()
            self._move(staged[MAIN], MAIN)
        self.delete(STAGING)
        self._check(files, {path: path for path in files})

    def _stage(self, files: Mapping[str, bytes], title: str) -> dict[str, str]:
        """Send files to a folder of their own, and check them. Returns where each one waits."""
        staged = {path: f"{STAGING}/{number}" for number, path in enumerate(files)}
        chunks = [(path, at) for path in files for at in range(0, len(files[path]) or 1, _CHUNK)]
        self.folders.add(STAGING)
        self.sizes |= {staged[path]: len(files[path]) for path in files}
        try:
            for path, at in progress(chunks, title):
                chunk = base64.b64encode(files[path][at : at + _CHUNK])
                self.link.call("append", staged[path], chunk)
        except PicoError as error:
            if not _NO_SPACE.search(str(error)):
                raise
            self.delete(STAGING)
            raise SimonError(
                f"The Pico's flash is too full to take {printable(path)}. It holds "
                f"{space.largest(self.sizes)}. Make room, and try again: {space.HOW_TO_REMOVE}"
            ) from error
        self._check(files, staged)
        return staged

    def _move(self, old: str, new: str) -> None:
        """Deletes what is in the way: a folder called `new`, or a file called as its folder."""
        parents = {new[:at] for at, letter in enumerate(new) if letter == "/"}
        self.delete(*(parents & self.sizes.keys()), *({new} & self.folders))
        self.link.call("move", old, new)
        self.sizes[new] = self.sizes.pop(old)
        self.folders |= parents

    def _check(self, files: Mapping[str, bytes], places: Mapping[str, str]) -> None:
        if wrong := [path for path in files if not self.holds(places[path], files[path])]:
            raise SimonError(
                f"{len(wrong)} of {len(files)} files did not arrive intact, such as "
                f"{printable(wrong[0])}. {_RETRY}"
            )
