"""Lists and runs the files of a builder's own games."""

import os
import sys

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

# A file on sys.path would hide these, from the firmware too.
_BUILT_IN = const(
    "array binascii collections errno hashlib heapq io json machine os random re struct time"
)


def files_in(folder: str) -> "list[str]":
    try:
        files = os.listdir(folder)
    except OSError:
        return []
    paths = [
        folder + "/" + file
        for file in files
        if file.lower().endswith(".py") and file[0] not in "._"
    ]
    return sorted(paths, key=lambda path: path.lower())


def run(path: str) -> "dict[str, Any]":
    """Returns the names that the file defines or imports. Its folder stays on sys.path."""
    with open(path, "rb") as file:
        source = file.read()
    if source.startswith(b"\xef\xbb\xbf"):
        source = source[3:]  # a Windows editor's mark, which MicroPython cannot compile
    _let_helpers_be_imported("/" + path.partition("/")[0])
    names = {"__name__": path[:-3], "__file__": path}
    exec(compile(source, path, "exec"), names)
    return names


def _let_helpers_be_imported(folder: str) -> None:
    if folder not in sys.path:
        files = os.listdir(folder)
        for name in _BUILT_IN.split():
            if name + ".py" in files or name in files:
                sys.modules[name] = __import__(name)
        sys.path.append(folder)
