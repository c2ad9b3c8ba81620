"""MicroPython, sent to the Pico's RAM: finds, moves and mounts the filesystems in its flash.

Each build of MicroPython has its own start for the filesystem, and all end with the flash.
"""

import rp2
import uctypes
import vfs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_XIP_BASE, _BLOCK, _PAGE = 0x10000000, 4096, 256
_FOLDER = 0x4000
_IOCTL_BLOCK_COUNT, _IOCTL_BLOCK_ERASE, _LFS_ERR_CORRUPT = 4, 6, -84
_LITTLEFS_MAGIC = b"\xf0\x0f\xff\xf7littlefs"  # with its tag
_UNFINISHED = "simon-moving"
_IN_EVERY_TOY = "/simon/wiring.mpy"

_flash: "Any" = rp2.Flash()
_OWN = uctypes.addressof(_flash)
_END = _OWN + _flash.ioctl(_IOCTL_BLOCK_COUNT, 0) * _BLOCK


class _Region:
    """A block device from `start` on. It calls the blocks from `protected` on bad."""

    def __init__(self, start: int, protected: int = _END) -> None:
        self._start, self._protected = start, protected
        self._first = (start - _OWN) // _BLOCK  # rp2.Flash takes negative numbers too

    def readblocks(self, block: int, buffer: bytearray, offset: int = 0) -> None:
        _flash.readblocks(self._first + block, buffer, offset)

    def writeblocks(self, block: int, buffer: bytearray, offset: int = 0) -> None:
        _flash.writeblocks(self._first + block, buffer, offset)

    def ioctl(self, operation: int, block: int) -> "Any":
        if operation == _IOCTL_BLOCK_COUNT:
            return (_END - self._start) // _BLOCK
        if operation != _IOCTL_BLOCK_ERASE:
            return _flash.ioctl(operation, block)
        if self._start + block * _BLOCK >= self._protected:
            return _LFS_ERR_CORRUPT
        return _flash.ioctl(operation, self._first + block)


def _open(start: int, protected: int = _END) -> "vfs.VfsLfs2":
    return vfs.VfsLfs2(_Region(start, protected), progsize=_PAGE)  # type: ignore[arg-type]


def _format(protected: int = _END) -> None:
    vfs.VfsLfs2.mkfs(_Region(_OWN, protected), progsize=_PAGE)  # type: ignore[arg-type]


def _superblocks(spared: "list[range]") -> "list[int]":
    """Each sector that begins a littlefs or a FAT, but for those at the `spared` addresses."""
    found = []
    for address in range(_XIP_BASE, _END, _BLOCK):
        head = uctypes.bytes_at(address, 512)
        is_fat = head[510:] == b"\x55\xaa" and b"FAT" in head[54:90]
        is_spared = any(area.start <= address < area.stop for area in spared)
        if is_fat or (head[4:16] == _LITTLEFS_MAGIC and not is_spared):
            found.append(address)
    return found


def _erase(address: int) -> None:
    _flash.ioctl(_IOCTL_BLOCK_ERASE, (address - _OWN) // _BLOCK)


def _is_a_toy(filesystem: "vfs.VfsLfs2") -> bool:
    try:
        return bool(filesystem.stat(_IN_EVERY_TOY))
    except OSError:
        return False


def survey(spare_copies: "list[range]") -> "tuple[int, dict[int, bool], bool]":
    """Writes nothing. Returns where this MicroPython's filesystem belongs; the start of each that
    has files, and whether they are a toy's; and whether there are only unreadable ones."""
    sectors = _superblocks(spare_copies)
    with_files, is_unreadable = {}, bool(sectors)
    # A superblock is either of a pair. From the wrong one, the size is wrong, and nothing mounts.
    for start in set(sectors + [at - _BLOCK for at in sectors]):
        try:
            filesystem = _open(start)
            names = [entry[0] for entry in filesystem.ilistdir("/")]
        except OSError:
            continue
        is_unreadable = False
        if names and _UNFINISHED not in names:
            with_files[start] = _is_a_toy(filesystem)
    return _OWN, with_files, is_unreadable


def erase_all(spared: "list[range]") -> None:
    """Of every other filesystem, so that none is found again, and then a new one is made."""
    for address in _superblocks(spared):
        _erase(address)
    _format()


def _copy_files(old: "vfs.VfsLfs2", new: "vfs.VfsLfs2") -> None:
    is_a_toy, folders = _is_a_toy(old), [""]
    for folder in folders:
        for entry in old.ilistdir(folder or "/"):
            path = folder + "/" + entry[0]
            # The update sends the toy's modules anyway, and with them the rest would not fit.
            is_module = is_a_toy and path.startswith("/simon/") and path.endswith(".mpy")
            if entry[1] == _FOLDER:
                new.mkdir(path)
                folders.append(path)
            elif path == _IN_EVERY_TOY or not is_module:
                with old.open(path, "rb") as source, new.open(path, "wb") as copy:
                    while chunk := source.read(_BLOCK):
                        copy.write(chunk)
                        print(end=" ")  # or the host would take a slow flash for a lost cable


def move_from(start: int) -> bool:
    """Copy the files of a smaller filesystem into ours, which encloses it. False if they don't fit.

    The old one stays whole, and is the one that `survey` finds, until the marker is removed.
    """
    old = _open(start)
    try:  # noqa: SIM105
        old.remove("no such folder/no such file")  # ends a rename that a power cut left open
    except OSError:
        pass
    _format(protected=start)
    new = _open(_OWN, protected=start)
    new.open(_UNFINISHED, "wb").close()
    try:
        _copy_files(old, new)
        new.remove(_UNFINISHED)
    except OSError:
        return False
    _erase(start)
    _erase(start + _BLOCK)
    return True


def mount() -> None:
    """Now, and at every start from now on: the bit that kept `_boot.py` from running is cleared.

    Clearing a bit of flash needs no erase, so it is safe in the program that is running.
    """
    vfs.mount(vfs.VfsLfs2(_flash, progsize=_PAGE), "/")
    for address in range(_XIP_BASE, _OWN, _BLOCK):
        if (found := uctypes.bytes_at(address, _BLOCK + 8).find(b"_boot.p{\0")) >= 0:
            changed = address + found + 7
            start = changed - changed % _PAGE
            page = bytearray(uctypes.bytes_at(start, _PAGE))
            page[changed % _PAGE] = ord("y")
            _flash.writeblocks((start - _OWN) // _BLOCK, page, start % _BLOCK)
            return
