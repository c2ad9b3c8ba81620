"""Writes files to a card, and never over one that somebody else put there.

The chip's tracks can hold no metadata to mark them as ours, so a manifest on the card lists the
SHA-256 of each. New contents are entered before they are written and old ones dropped after, so
wherever a run is cut short, the manifest has every file that it left.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from os.path import lexists
from pathlib import Path

from simon_tools.common.errors import SimonError
from simon_tools.common.files import replace_file
from simon_tools.common.progress import progress

NAME = "simon-card.json"

_SCRATCH = "simon-card.part"  # one fixed name, so that killed runs do not pile them up
_FORMAT = "simon-station card 1"
_LARGEST_CLUSTER = 32 * 1024

_Files = dict[str, bytes]  # by their paths on the card
_Digests = dict[str, list[str]]


class Manifest:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._known = _read(folder / NAME)

    def read_intact(self, name: str) -> bytes | None:
        """The file, if it is on the card as `simon card` wrote it."""
        data = self._contents(name) if name in self._known else None
        return data if data is not None and _digest(data) in self._known[name] else None

    def stale(self, files: _Files) -> _Files:
        return {name: data for name, data in files.items() if self._contents(name) != data}

    def obstacles(self, stale: _Files) -> Iterator[Path]:
        """What somebody else has put where these files belong."""
        for name, data in stale.items():
            path = self._folder / name
            is_folder = path.parent.is_dir() and not path.parent.is_symlink()
            if path.parent != self._folder and lexists(path.parent) and not is_folder:
                yield path.parent
            elif lexists(path) and (path.is_symlink() or not self._is_ours(name, data)):
                yield path

    def bytes_needed(self, stale: _Files) -> int:
        """The most extra space in use at once: a new file is whole before its old one goes."""
        used = most = 0
        for name, data in stale.items():
            used += _on_disk(len(data))
            most = max(most, used)
            used -= _on_disk(self._size(name))
        folders = {Path(name).parent for name in stale}
        manifests = 2 * _on_disk(len(_encode(self._during(stale))))
        return max(0, most + len(folders) * _LARGEST_CLUSTER + manifests - self._size(_SCRATCH))

    def write(self, files: _Files, stale: _Files) -> None:
        self._record(self._during(stale))
        for name in progress(list(stale), "Writing the card"):
            replace_file(self._folder / name, files[name], self._folder / _SCRATCH)
        self._record(self._known | {name: [_digest(data)] for name, data in files.items()})

    def _during(self, stale: _Files) -> _Digests:
        return self._known | {
            name: sorted({*self._known.get(name, ()), _digest(data)})
            for name, data in stale.items()
        }

    def _record(self, digests: _Digests) -> None:
        if digests != self._known:
            replace_file(self._folder / NAME, _encode(digests), self._folder / _SCRATCH)
            self._known = digests

    def _is_ours(self, name: str, new: bytes) -> bool:
        found = self._contents(name) if name in self._known else None
        # A card that is pulled out too soon can keep only the start of a file.
        return found is not None and (_digest(found) in self._known[name] or new.startswith(found))

    def _contents(self, name: str) -> bytes | None:
        path = self._folder / name
        return path.read_bytes() if path.is_file() else None

    def _size(self, name: str) -> int:
        path = self._folder / name
        return path.stat().st_size if path.is_file() else 0


def _read(path: Path) -> _Digests:
    if not lexists(path):
        return {}
    with suppress(ValueError):
        match json.loads(path.read_bytes()) if path.is_file() else None:
            case {"format": str(kind), "sha256": dict(digests)} if kind == _FORMAT and all(
                isinstance(found, list) and all(isinstance(digest, str) for digest in found)
                for found in digests.values()
            ):
                return digests
    raise SimonError(
        f"{path} is damaged, or was not written by `simon card`. Nothing was written. "
        "Move it away and run this again."
    )


def _encode(digests: _Digests) -> bytes:
    return json.dumps({"format": _FORMAT, "sha256": digests}, indent=1, sort_keys=True).encode()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _on_disk(size: int) -> int:
    return size + -size % _LARGEST_CLUSTER
