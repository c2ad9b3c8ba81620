"""The folder of records, which several virtual toys may have open at once."""

import json
import re
import time
from pathlib import Path
from typing import Any

from filelock import FileLock

from simon_tools.common.files import replace_file
from simon_tools.sim.bench.flash import FolderFlash

_SAVED = "saved.json"
_DRAFT = _SAVED + ".new"  # the firmware writes it, and then renames it
_LOWER_WINS = re.compile(r" (lowest|shortest time)( force)?( padawan)?$")  # a record's name
_LOCK_WAIT_S = 2


class SharedFolder(FolderFlash):
    """A toy reads saved.json only at power-on, so just its changes go into what is there now."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._lock = FileLock(folder / ".lock", _LOCK_WAIT_S)
        self._known = self._draft = b"{}"  # as this toy last read or saved it, and as it will next

    def read(self, path: str) -> bytes:
        contents = super().read(path)
        if path == _SAVED:
            self._known = contents
        return contents

    def write(self, path: str, contents: bytes) -> None:
        if path == _DRAFT:
            self._draft = contents
        else:
            super().write(path, contents)

    def rename(self, old: str, new: str) -> None:
        with self._lock:
            if old == _DRAFT:
                replace_file(self._folder / new, self._merged(), self._folder / old)
                self._known = self._draft
            elif old == _SAVED:  # it was damaged
                if super().read(old) == self._known:  # or another toy has set it aside already
                    super().rename(old, new)
                self._known = b"{}"
            else:
                super().rename(old, new)

    def _merged(self) -> bytes:
        if not self.exists(_SAVED) or (found := super().read(_SAVED)) == self._known:
            return self._draft
        try:
            base, ours, theirs = map(json.loads, (self._known, self._draft, found))
            if theirs["version"] != ours["version"]:
                raise OSError("another release has written it")
            return json.dumps(_merge(base, ours, theirs), indent=0).encode()
        except (ValueError, LookupError, TypeError, AttributeError):
            super().rename(_SAVED, f"saved-damaged-{time.time_ns()}.json")
            return self._draft


def _merge(base: Any, ours: Any, theirs: Any, is_table: bool = False) -> Any:
    """Where both changed a value, ours is the later. But in a table, the better one stays."""
    merged = {key: value for key, value in theirs.items() if key in ours or key not in base}
    for key, value in ours.items():
        was, other = base.get(key), theirs.get(key)
        if isinstance(value, dict):
            merged[key] = _merge(was or {}, value, other or {}, is_table=True)
        elif value != was and is_table and other not in (was, None):
            merged[key] = min(value, other) if _LOWER_WINS.search(key) else max(value, other)
        elif value != was:
            merged[key] = value
    return merged
