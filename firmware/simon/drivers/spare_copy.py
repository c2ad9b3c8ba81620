"""Keeps a copy of one file where a dragged UF2 does not reach, and restores it after a drag.

The copy lies in a small littlefs of its own, in the unused flash between MicroPython and its
filesystem. So it is as safe from power cuts and wear as any file.
"""

import os

from micropython import const

from simon.drivers import storage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

# These are stored formats: each release has to look where the earlier ones wrote.
DRAG_MARKER = "just-dragged"  # an empty file in the UF2
# The first address that is free is used. A W's MicroPython reaches past the first.
ADDRESSES = (0x10088000, 0x100E8000)
BLOCKS = const(24)

_XIP_BASE = const(0x10000000)
_BLOCK_SIZE = const(4096)
_BINARY_INFO_START = const(b"\xf2\xeb\x88\x71")
_BINARY_END_ID = const(b"\xde\x65\xf4\x68")
_IOCTL_BLOCK_COUNT = const(4)
_IOCTL_BLOCK_ERASE = const(6)


class _Partition:
    """A block device. `rp2.Flash` reaches what lies below it by negative block numbers."""

    def __init__(self, flash: "Any", first: int) -> None:
        self._flash, self._first = flash, first

    def readblocks(self, block: int, buffer: bytearray, offset: int = 0) -> None:
        self._flash.readblocks(self._first + block, buffer, offset)

    def writeblocks(self, block: int, buffer: bytearray, offset: int = 0) -> None:
        self._flash.writeblocks(self._first + block, buffer, offset)

    def ioctl(self, operation: int, block: int) -> "Any":
        if operation == _IOCTL_BLOCK_COUNT:
            return BLOCKS
        return self._flash.ioctl(operation, block + self._first * (operation == _IOCTL_BLOCK_ERASE))


def _end_of_micropython() -> "int | None":
    """From the program's binary info: a table of pointers to entries of type, ID and value."""
    from uctypes import bytes_at

    def word(address: int) -> int:
        return int.from_bytes(bytes_at(address, 4), "little")

    header = bytes_at(_XIP_BASE, 512).find(_BINARY_INFO_START)
    if header >= 0:
        for pointer in range(word(_XIP_BASE + header + 4), word(_XIP_BASE + header + 8), 4):
            if bytes_at(word(pointer) + 4, 4) == _BINARY_END_ID:
                return word(word(pointer) + 8)
    return None


def _partitions() -> "list[_Partition]":
    """The one to use, and then any that a W's MicroPython may have used. Empty if none is free."""
    end = _end_of_micropython()
    if end is None:
        return []
    import rp2
    from uctypes import addressof

    flash = rp2.Flash()
    firsts = [(at - addressof(flash)) // _BLOCK_SIZE for at in ADDRESSES if at >= end]
    return [_Partition(flash, first) for first in firsts] if firsts and firsts[0] <= -BLOCKS else []


def _mount(partition: "Any", may_format: bool) -> "Any":
    from vfs import VfsLfs2

    try:
        return VfsLfs2(partition, progsize=256)
    except OSError:
        if not may_format:
            raise
    VfsLfs2.mkfs(partition, progsize=256)
    return VfsLfs2(partition, progsize=256)


def _size(filesystem: "Any", name: str) -> int:
    """-1 if it is missing."""
    try:
        return int(filesystem.stat(name)[6])
    except OSError:
        return -1


def _pieces(opener: "Any", name: str) -> "Any":
    with opener(name, "rb") as file:
        while piece := file.read(512):
            yield piece


def _store(spare: "Any", name: str, pieces: "Any") -> None:
    with spare.open("new", "wb") as file:
        for piece in pieces:
            file.write(piece)
    spare.rename("new", name)


def _restore(spare: "Any", name: str, others: "list[_Partition]") -> None:
    for other in others if _size(spare, name) < 0 else ():
        try:  # by way of ours, since that one may lie in the filesystem that we are to write
            _store(spare, name, _pieces(_mount(other, False).open, name))
        except OSError:
            pass  # there is none, as on any new Pico
    if _size(spare, name) > 0:
        storage.write(name, _pieces(spare.open, name))


def _is_current(spare: "Any", name: str) -> bool:
    size = max(0, _size(os, name))
    return size == _size(spare, name) and (
        not size or all(a == b for a, b in zip(_pieces(open, name), _pieces(spare.open, name)))
    )


def synchronize(name: str) -> None:
    """Make the copy like the file, unless a drag has just taken the file: then the reverse.

    A file that is missing for any other reason was deleted on purpose, and its copy is emptied.
    """
    try:
        if partitions := _partitions():
            spare = _mount(partitions[0], True)
            if storage.exists("/" + DRAG_MARKER) and not storage.exists(name):
                _restore(spare, name, partitions[1:])
                if _size(spare, name) > 0 and not storage.exists(name):
                    return  # the flash is full: try again at the next power-on
            if not _is_current(spare, name):
                _store(spare, name, _pieces(open, name) if storage.exists(name) else ())
        if storage.exists("/" + DRAG_MARKER):
            os.remove("/" + DRAG_MARKER)
    except (OSError, MemoryError, ValueError):  # the last, if rp2.Flash comes to check its bounds
        pass  # the file itself is safe, and the next power-on tries again
