"""MicroPython, sent to the Pico's RAM: what the host needs of its filesystem.

Nothing here recurses or gathers a whole listing, so no depth or number of files is too much.
"""

import binascii
import hashlib
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_FOLDER, _FILE = 0x4000, 0x8000


def _kind(path: "str | bytes") -> int:
    try:
        return int(os.stat(path)[0]) & (_FOLDER | _FILE)
    except OSError:
        return 0


def _make_parents(path: str) -> None:
    parent = ""
    for name in path.split("/")[:-1]:
        parent += "/" + name
        if not _kind(parent):
            os.mkdir(parent)


def settle() -> None:
    """After a power cut in a move, littlefs hides files until it is asked to change something."""
    try:  # noqa: SIM105
        os.remove("no such folder/no such file")
    except OSError:
        pass


def wiring(names: "list[str]") -> "dict[str, object]":
    """Those of the names that the toy's wiring has, be it compiled or edited on the Pico."""
    sys.path.append("/simon")
    try:
        module = __import__("wiring")
    except Exception:  # there is none, or none that the toy could have started with
        return {}
    finally:
        sys.path.pop()
        sys.modules.pop("wiring", None)
    return {name: _as_literal(getattr(module, name)) for name in names if hasattr(module, name)}


def _as_literal(value: "Any") -> object:
    if type(value) in (tuple, list, range):
        return tuple(map(_as_literal, value))
    return value if type(value) in (int, bool) else repr(value)  # here a bool is no int


def tree() -> "Iterator[tuple[bytes, int | None]]":
    """Each path, with a file's size or None for a folder.

    Paths are bytes, since a name that is not UTF-8 would end a listing of strings.
    """
    folders = [b""]
    while folders:
        folder = folders.pop()
        entries: Any = os.ilistdir(b"./" + folder)
        for name, kind, _, size in entries:
            yield folder + name, size if kind == _FILE else None
            if kind == _FOLDER:
                folders.append(folder + name + b"/")


def digest(path: str) -> str:
    if _kind(path) != _FILE:
        return ""
    sha256 = hashlib.sha256()
    with open(path, "rb") as file:
        while chunk := file.read(1024):
            sha256.update(chunk)
    return binascii.hexlify(sha256.digest()).decode()


def read(path: bytes, most: int, start: int) -> "tuple[bytes, int]":
    """In base64, and with its CRC-32."""
    with open(path, "rb") as file:
        file.seek(start)
        data = file.read(most)
    return binascii.b2a_base64(data), binascii.crc32(data)


def append(path: str, base64: bytes) -> None:
    _make_parents(path)
    with open(path, "ab") as file:
        file.write(binascii.a2b_base64(base64))


def delete(path: "str | bytes") -> None:
    """A file or an empty folder, if it is there."""
    if kind := _kind(path):
        (os.rmdir if kind == _FOLDER else os.remove)(path)


def move(old: str, new: str) -> None:
    """Replaces a file of that name in one step."""
    _make_parents(new)
    os.rename(old, new)
