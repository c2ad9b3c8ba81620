"""The files of a connected Pico. Each call is small, since the Pico has little RAM."""

import base64
import errno
import re
import zlib
from collections.abc import Iterable, Mapping

from simon_tools.common.errors import SimonError
from simon_tools.common.progress import progress
from simon_tools.common.text import printable
from simon_tools.device import plan
from simon_tools.device.image import space
from simon_tools.device.link import Link, PicoError

STAGING = "simon-update"

_CHUNK = 4096
_QUICK = 16 * 1024  # so much is read with no progress bar
_ANY_BYTES = "surrogateescape"
_NO_SPACE = re.compile(rf"OSError: (\[Errno )?{errno.ENOSPC}\b")
_RETRY = "Run `simon flash` again, with another cable if you have one."


class PicoFiles:
    def __init__(self, link: Link) -> None:
        self.link = link
        link.load("files")
        link.call("settle")
        tree = {path.decode(errors=_ANY_BYTES): size for path, size in link.lines("print_tree")}
        self.sizes: dict[str, int] = {path: size for path, size in tree.items() if size is not None}
        self._folders: set[str] = tree.keys() - self.sizes.keys()

    def has(self, *tops: str) -> bool:
        """Whether each is a file, or a folder with files."""
        return all(any(plan.is_within(path, top) for path in self.sizes) for top in tops)

    def blocks(self) -> tuple[int, int]:
        """How many the filesystem has, and how many of them are free."""
        total, free = self.link.call("blocks")
        return total, free

    def digests(self, paths: Iterable[str]) -> dict[str, str]:
        return {path: self.link.call("digest", path) for path in paths}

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

    def delete(self, path: str) -> None:
        """A file, or a folder with all that is in it."""
        for each in sorted([*self.sizes, *self._folders], reverse=True):
            if plan.is_within(each, path):
                self.link.call("delete", each.encode(errors=_ANY_BYTES))
                self.sizes.pop(each, None)
                self._folders.discard(each)

    def delete_empty_folders(self, top: str) -> None:
        for folder in sorted(self._folders):
            if plan.is_within(folder, top) and not self.has(folder):
                self.delete(folder)

    def shortfall(self, files: Mapping[str, bytes]) -> int:
        """How many more free blocks it would take to `stage` the files and put them in place."""
        needed = space.blocks_for(space.sizes_of(files)) + space.WORKING_BLOCKS
        return needed - self.blocks()[1]

    def stage(self, files: Mapping[str, bytes], title: str) -> dict[str, str]:
        """Send files to a folder of their own, and check them. Returns where each one waits."""
        self.delete(STAGING)
        staged = {path: f"{STAGING}/{number}" for number, path in enumerate(files)}
        chunks = [(path, at) for path in files for at in range(0, len(files[path]) or 1, _CHUNK)]
        self._folders.add(STAGING)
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
        compare(files, {path: self.link.call("digest", staged[path]) for path in files})
        return staged

    def move(self, old: str, new: str) -> None:
        """Deletes what is in the way: a folder called `new`, or a file called as its folder."""
        parents = {new[:at] for at, letter in enumerate(new) if letter == "/"}
        for obstacle in (parents & self.sizes.keys()) | ({new} & self._folders):
            self.delete(obstacle)
        self.link.call("move", old, new)
        self.sizes[new] = self.sizes.pop(old)
        self._folders |= parents

    def put(self, files: Mapping[str, bytes], title: str) -> None:
        """Each file appears whole or not at all."""
        for path, staged in self.stage(files, title).items():
            self.move(staged, path)
        self.delete(STAGING)


def compare(files: Mapping[str, bytes], found: Mapping[str, str]) -> None:
    """`found` has the digests that the Pico computed."""
    if wrong := plan.differing(files, found):
        raise SimonError(
            f"{len(wrong)} of {len(files)} files did not arrive intact, such as "
            f"{printable(wrong[0])}. {_RETRY}"
        )
