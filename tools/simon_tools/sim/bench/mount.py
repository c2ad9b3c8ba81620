"""The files as one run of MicroPython sees them: a flash, and shared files laid over it."""

import io
import posixpath
from collections.abc import Iterator, Mapping
from functools import lru_cache, partial

from simon_tools.common.facts import voice_file
from simon_tools.sim.bench.errors import os_error
from simon_tools.sim.bench.flash import Flash
from simon_tools.sim.bench.streams import Stream

FOLDER, FILE = 0x4000, 0x8000


@lru_cache(maxsize=1024)
def _resolve(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path)).lstrip("/")


class Mount:
    """A shared file is copied to the flash only when it is changed, and is back at the next run."""

    def __init__(self, flash: Flash, shared: Mapping[str, bytes]) -> None:
        self.is_mounted = True
        self._flash, self._working_folder = flash, "/"
        self._shared = {self.resolve(path): contents for path, contents in shared.items()}

    def resolve(self, path: str) -> str:
        """From a path as the firmware gives it, to one as a flash takes it."""
        return _resolve(self._working_folder, path)

    def kind(self, path: str) -> int | None:
        try:
            return self.stat(path)[0]
        except OSError:
            return None

    def read(self, path: str) -> bytes:
        path = self.resolve(path)
        return self._shared[path] if path in self._shared else self._flash.read(path)

    def voice_files(self) -> dict[str, bytes]:
        names = self.listdir("/games") if self.kind("/games") == FOLDER else []
        paths = [voice_file.MAIN_FILE, *(f"games/{n}" for n in names if n.endswith(".voice"))]
        return {path: self.read("/" + path) for path in paths if self.kind("/" + path)}

    # The rest is MicroPython's `open` and `os`.

    def open(self, file: str, mode: str = "r", buffering: int = -1, encoding: str = "") -> Stream:
        """As in littlefs, a new file exists at once, and what is written lasts once flushed."""
        if sum(map(mode.count, "rwxa")) != 1:
            raise ValueError("invalid mode")
        save, kind = partial(self._write, "/" + self.resolve(file)), self.kind(file)
        if kind is None and "r" not in mode:
            save(b"")
        elif "x" in mode:
            raise os_error("EEXIST")
        elif kind == FOLDER:
            raise os_error("EISDIR")
        is_blank = "w" in mode or (kind is None and "r" not in mode)
        return Stream(io.BytesIO(b"" if is_blank else self.read(file)), mode, save)

    def stat(self, path: str) -> tuple[int, ...]:
        path = self.resolve(path)
        if path in self._shared:
            size: int | None = len(self._shared[path])
        else:
            size = None if self._shared_in(path) else self._flash.size(path)
        return FOLDER if size is None else FILE, 0, 0, 0, 0, 0, size or 0, 0, 0, 0

    def listdir(self, folder: str = "") -> list[str]:
        shared = self._shared_in(folder := self.resolve(folder))
        own = self._flash.names(folder) if not shared or self._flash.exists(folder) else []
        return sorted({*own, *shared})

    def ilistdir(self, folder: str = "") -> Iterator[tuple[str, int, int, int]]:
        found = {name: self.stat(posixpath.join(folder, name)) for name in self.listdir(folder)}
        return iter([(name, status[0], 0, status[6]) for name, status in found.items()])

    def getcwd(self) -> str:
        return self._working_folder

    def chdir(self, folder: str) -> None:
        if self.kind(folder) != FOLDER:
            raise os_error("ENOENT")
        self._working_folder = "/" + self.resolve(folder)

    def mkdir(self, path: str) -> None:
        if self.kind(path):
            raise os_error("EEXIST")
        self._flash.mkdir(self._on_flash(path))

    def remove(self, path: str) -> None:
        self._flash.remove(self._on_flash(path))

    rmdir = unlink = remove

    def rename(self, old: str, new: str) -> None:
        self._flash.rename(self._on_flash(old), self._on_flash(new))

    def _write(self, path: str, contents: bytes) -> None:
        self._flash.write(self._on_flash(path), contents)

    def _shared_in(self, folder: str) -> set[str]:
        start = folder and folder + "/"
        inside = [path.removeprefix(start) for path in self._shared if path.startswith(start)]
        return {path.partition("/")[0] for path in inside}

    def _on_flash(self, path: str) -> str:
        """Makes it ready for a change, and returns its path there."""
        path = self.resolve(path)
        # CPython runs the firmware's `finally` blocks after a reset. They may change nothing.
        if not path or self._shared_in(path) or not self.is_mounted:
            raise os_error("EROFS")
        parts = path.split("/")
        for folder in ("/".join(parts[:depth]) for depth in range(1, len(parts))):
            if self._shared_in(folder) and not self._flash.exists(folder):
                self._flash.mkdir(folder)
        if path in self._shared:
            self._flash.write(path, self._shared.pop(path))
        return path
