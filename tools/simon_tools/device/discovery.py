"""Finds the Pico: as a serial port when it runs MicroPython, as a drive in BOOTSEL mode."""

from pathlib import Path
from typing import NamedTuple

import psutil
from serial.tools import list_ports

from simon_tools.common.errors import SimonError
from simon_tools.device.image.micropython import CHIPS, Chip

USE_BOOTSEL = "hold the Pico's BOOTSEL button while you plug it in, and run `simon flash`"
IF_DAMAGED = (
    "If a drag was cut off, drag the file again: that keeps a toy's records. "
    f"To give up every file, {USE_BOOTSEL} with --erase."
)

_RASPBERRY_PI, _MICROPYTHON = 0x2E8A, 0x0005  # USB vendor and product
_LINUX_LABELS = Path("/dev/disk/by-label")


class Drive(NamedTuple):
    folder: Path
    chip: Chip

    def __str__(self) -> str:
        return f"{self.folder} (BOOTSEL)"


def drive_at(folder: Path) -> Drive | None:
    try:
        info = (folder / "INFO_UF2.TXT").read_text(encoding="ascii", errors="replace")
    except OSError:
        return None
    return next((Drive(folder, chip) for chip in CHIPS if f"Board-ID: {chip.drive}" in info), None)


def micropython_ports() -> list[str]:
    return sorted(
        port.device
        for port in list_ports.comports()
        if (port.vid, port.pid) == (_RASPBERRY_PI, _MICROPYTHON)
    )


def _drives() -> list[Drive]:
    # Only FAT is looked into, because a dead network drive would hang the search.
    folders = {
        Path(mount.mountpoint)
        for mount in psutil.disk_partitions(all=True)
        if "fat" in mount.fstype.lower() or mount.fstype in ("msdos", "lifs")  # macOS
    }
    return [drive for drive in map(drive_at, sorted(folders)) if drive]


def find(port: str | None) -> str | Drive:
    """The one Pico that is plugged in, or the one that `port` names."""
    if port:
        return drive_at(Path(port)) or port
    found: list[str | Drive] = [*micropython_ports(), *_drives()]
    if len(found) > 1:
        raise SimonError(
            f"Several Picos are plugged in: {', '.join(map(str, found))}. "
            "Unplug the others, or choose one with --port."
        )
    if not found:
        raise SimonError(_why_none())
    return found[0]


def _why_none() -> str:
    for chip in CHIPS:
        if (label := _LINUX_LABELS / chip.drive).exists():
            return (
                "A Pico is in BOOTSEL mode, but its drive is not mounted. Open it in the file "
                f"manager, or run `udisksctl mount -b {label}`, and try again."
            )
    for port in list_ports.comports():
        if port.vid == _RASPBERRY_PI:
            return (
                f"The Pico on {port.device} does not run MicroPython. "
                f"To replace its program, {USE_BOOTSEL}."
            )
    return (
        "No Pico found. Plug it in with a cable that carries data: many only charge. "
        "If the toy is asleep, press a button. "
        f"If it is new, or still not found, {USE_BOOTSEL}. Its files are kept."
    )
