"""MicroPython's files, StringIO and BytesIO. All hold bytes, and take both text and bytes."""

import io
from collections.abc import Callable
from contextlib import closing
from typing import Any

from simon_tools.sim.bench.errors import os_error

_LONGEST_CHARACTER = 4


def as_bytes(data: Any) -> bytes:
    """To MicroPython a str is a buffer like any other."""
    return data.encode() if isinstance(data, str) else memoryview(data).tobytes()


class Stream(io.IOBase):
    def __init__(
        self, contents: io.BytesIO, mode: str, save: Callable[[bytes], None] | None = None
    ) -> None:
        self._contents = contents
        self._save = save
        self._is_text = "b" not in mode
        self._can_read = "r" in mode or "+" in mode
        self._can_write = "r" not in mode or "+" in mode
        self._appends = "a" in mode
        self._is_unsaved = "w" in mode

    def __del__(self) -> None:
        """What was never flushed is lost."""

    def read(self, count: int | None = -1) -> Any:
        self._require(self._can_read)
        if not self._is_text or count is None or count < 0:
            return self._decoded(self._contents.read(count))
        start = self._contents.tell()
        text = self._contents.read(count * _LONGEST_CHARACTER).decode(errors="surrogateescape")
        data = text[:count].encode(errors="surrogateescape")
        self._contents.seek(start + len(data))
        return data.decode()

    def readinto(self, buffer: Any, count: int | None = None) -> int:
        self._require(self._can_read)
        return self._contents.readinto(memoryview(buffer).cast("B")[:count])

    def readline(self, count: int | None = -1) -> Any:
        self._require(self._can_read)
        return self._decoded(self._contents.readline(count))

    def write(self, data: Any) -> int:
        self._require(self._can_write)
        if self._appends:
            self._contents.seek(0, io.SEEK_END)
        self._is_unsaved = True
        return self._contents.write(as_bytes(data))

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._contents.seek(offset, whence)

    def getvalue(self) -> Any:
        return self._decoded(self._contents.getvalue())

    def flush(self) -> None:
        if self._is_unsaved and self._save:
            self._is_unsaved = False
            self._save(self._contents.getvalue())

    def close(self) -> None:
        with closing(self._contents):
            super().close()

    def _decoded(self, data: bytes) -> Any:
        return data.decode() if self._is_text else data

    @staticmethod
    def _require(allowed: bool) -> None:
        if not allowed:
            raise os_error("EBADF")


class BytesIO(Stream):
    _mode = "r+b"

    def __init__(self, contents: Any = b"") -> None:
        """A number is room to set aside."""
        super().__init__(
            io.BytesIO(b"" if isinstance(contents, int) else as_bytes(contents)), self._mode
        )


class StringIO(BytesIO):
    _mode = "r+"


IO = {"BytesIO": BytesIO, "IOBase": type("IOBase", (), {}), "StringIO": StringIO}
