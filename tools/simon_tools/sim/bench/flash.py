"""Where the bench's firmware keeps its files.

A path has no leading slash, and the top folder is "". A folder's size is None. Errors are
MicroPython's.
"""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from littlefs import LFSConfig, LittleFSError, UserContext

from simon_tools.common.littlefs import BLOCK_SIZE, new_littlefs
from simon_tools.sim.bench.errors import os_error

# As littlefs-python raises these, they have no number.
_CODES = {FileNotFoundError: "ENOENT", FileExistsError: "EEXIST", IsADirectoryError: "EISDIR"}


@contextmanager
def _micropython_errors() -> Iterator[None]:
    try:
        yield
    except LittleFSError as error:
        raise os_error(-error.code) from None
    except OSError as error:
        code = _CODES.get(type(error)) or errno.errorcode.get(error.errno or 0, "EIO")
        raise os_error(code) from None


class FolderFlash:
    """Files in a folder of the host's, so that they outlast the program."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder  # made at the first write

    def exists(self, path: str) -> bool:
        return (self._folder / path).exists()

    @_micropython_errors()
    def read(self, path: str) -> bytes:
        return (self._folder / path).read_bytes()

    @_micropython_errors()
    def write(self, path: str, contents: bytes) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / path).write_bytes(contents)

    @_micropython_errors()
    def size(self, path: str) -> int | None:
        found = self._folder / path
        return None if not path or found.is_dir() else found.stat().st_size

    @_micropython_errors()
    def names(self, folder: str) -> list[str]:
        return sorted(os.listdir(self._folder / folder)) if folder or self.exists("") else []

    @_micropython_errors()
    def mkdir(self, path: str) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / path).mkdir()

    @_micropython_errors()
    def remove(self, path: str) -> None:
        found = self._folder / path
        if found.is_dir():
            found.rmdir()
        else:
            found.unlink()

    @_micropython_errors()
    def rename(self, old: str, new: str) -> None:
        (self._folder / old).replace(self._folder / new)


class Blocks(UserContext):
    """What a littlefs lies in. The library's own spends most of its time on a log."""

    def __init__(self, contents: bytes) -> None:
        super().__init__(buffer=bytearray(contents))
        self.history: list[bytes] | None = None  # a list gets the contents after each change

    def read(self, cfg: LFSConfig, block: int, off: int, size: int) -> bytearray:
        start = block * BLOCK_SIZE + off
        return self.buffer[start : start + size]

    def prog(self, cfg: LFSConfig, block: int, off: int, data: bytes) -> int:
        start = block * BLOCK_SIZE + off
        self.buffer[start : start + len(data)] = data
        if self.history is not None:
            self.history.append(bytes(self.buffer))
        return 0

    def erase(self, cfg: LFSConfig, block: int) -> int:
        return self.prog(cfg, block, 0, b"\xff" * BLOCK_SIZE)


class LittleFlash:
    """A real littlefs in memory, laid out as on the Pico but smaller."""

    def __init__(self, contents: bytes = b"\xff" * (8 * BLOCK_SIZE)) -> None:
        blocks = Blocks(contents)
        self._littlefs = new_littlefs(len(contents) // BLOCK_SIZE, blocks)
        self.history = blocks.history = [bytes(blocks.buffer)]

    def exists(self, path: str) -> bool:
        try:
            return bool(self._littlefs.stat("/" + path))
        except LittleFSError:
            return False

    @_micropython_errors()
    def read(self, path: str) -> bytes:
        with self._littlefs.open("/" + path, "rb") as file:
            return bytes(file.read())

    @_micropython_errors()
    def write(self, path: str, contents: bytes) -> None:
        with self._littlefs.open("/" + path, "wb") as file:
            file.write(contents)

    @_micropython_errors()
    def size(self, path: str) -> int | None:
        found = self._littlefs.stat("/" + path)
        return None if found.type == found.TYPE_DIR else found.size

    @_micropython_errors()
    def names(self, folder: str) -> list[str]:
        return self._littlefs.listdir("/" + folder)

    @_micropython_errors()
    def mkdir(self, path: str) -> None:
        self._littlefs.mkdir("/" + path)

    @_micropython_errors()
    def remove(self, path: str) -> None:
        self._littlefs.remove("/" + path)

    @_micropython_errors()
    def rename(self, old: str, new: str) -> None:
        self._littlefs.rename("/" + old, "/" + new)


Flash = FolderFlash | LittleFlash
