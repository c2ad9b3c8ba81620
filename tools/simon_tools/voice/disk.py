"""The drive that a folder is on, and whether a voice chip could read it."""

import errno
import os
import shutil
from pathlib import Path

import psutil

from simon_tools.common.errors import SimonError

_FAT = {"vfat", "msdos", "lifs", "fat", "fat12", "fat16", "fat32"}  # macOS 13 says "lifs"
# As Linux, macOS and Windows name them. Others may be an ordinary disk or a container's volume.
_UNPLAYABLE = {
    "exfat": "exFAT",
    "fuseblk": "exFAT or NTFS",
    "ntfs": "NTFS",
    "ntfs3": "NTFS",
    "apfs": "APFS",
    "hfs": "Mac OS Extended",
}
_LARGEST_CARD = 32 * 2**30
_MEGABYTE = 10**6

_CARD_TO_USE = "a FAT32 card of 32 GB or less"
_UNLOCK = "Slide the LOCK switch of the card's adapter toward the contacts, and put it in again."
_MAKE_ROOM = "Move some of your files off it, or use a larger card, and run this again."


class Disk:
    def __init__(self, folder: Path) -> None:
        """`folder` need not exist yet. Refuses a drive that is formatted wrongly."""
        place = Path(os.path.realpath(folder))
        nearest = next((path for path in (place, *place.parents) if path.exists()), None)
        if nearest is None:
            raise SimonError(f"There is no drive {place.anchor}. Is the card in?")
        if not nearest.is_dir():
            raise SimonError(f"{nearest} is a file. Give the card's drive, or a folder.")
        self._folder, self._usage = folder, shutil.disk_usage(nearest)
        # The latest of two mounts in one place hides the other.
        mounts = {Path(mount.mountpoint): mount for mount in psutil.disk_partitions(all=True)}
        mount = next((mounts[path] for path in (place, *place.parents) if path in mounts), None)
        self._file_system = mount.fstype.lower() if mount else ""
        self._is_top = place in mounts
        # Only at the top: macOS reaches its writable folders through a read-only "/".
        self._options = set(mounts[place].opts.split(",") if self._is_top else ())
        if self._is_top and self._file_system in _UNPLAYABLE:
            raise SimonError(
                f"{folder} is formatted as {_UNPLAYABLE[self._file_system]}, which the voice "
                f"chip cannot read. Use {_CARD_TO_USE}. To format this one as FAT32, first copy "
                "off what you want to keep: formatting erases it."
            )

    def check_room(self, needed: int) -> None:
        if self._options & {"ro", "readonly"}:
            raise SimonError(f"{self._folder} is read-only. {_UNLOCK}")
        if needed > self._usage.free:
            raise SimonError(
                f"{self._folder} is too full: the tracks need {needed / _MEGABYTE:.1f} MB of "
                f"space, and {self._usage.free / _MEGABYTE:.1f} MB is free. {_MAKE_ROOM}"
            )

    def advice(self) -> str:
        """What is left to do once the tracks are written."""
        if not self._is_top or self._file_system not in _FAT:
            why = ", not exFAT as here" if self._file_system == "exfat" else ""
            return (
                f"The voice chip reads only the top level of {_CARD_TO_USE}{why}. "
                "If this folder is not that, copy everything in it there."
            )
        if self._usage.total > _LARGEST_CARD:
            return f"This card is too large for many voice chips. If so, use {_CARD_TO_USE}."
        return "Eject the card before you take it out."


def explain(error: OSError, folder: Path) -> SimonError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return SimonError(f"{folder} is full. {_MAKE_ROOM}")
    if error.errno == errno.EROFS:
        return SimonError(f"{folder} is read-only. {_UNLOCK}")
    place = error.filename2 or error.filename or folder
    if isinstance(error, PermissionError):
        # Windows reports a locked card this way too.
        return SimonError(f"{place} is read-only, in use, or not yours. If it is a card: {_UNLOCK}")
    return SimonError(
        f"Cannot use {place}: {error.strerror}. Check that the card is in, and run this again."
    )
