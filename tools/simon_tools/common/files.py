"""The computer's files: our cache, those in iCloud, and output that appears whole."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs

from simon_tools.common.errors import SimonError


def cache_folder() -> Path:
    return platformdirs.user_cache_path("simon-station", appauthor=False)


def offloaded(folder: Path) -> dict[Path, str]:
    """The files of which iCloud has left only a hidden placeholder, each with what to do."""
    paths = [folder / each.stem[1:] for each in sorted(folder.glob(".?*.icloud"))]
    advice = "is only in iCloud. Click the cloud beside it in the Finder, and try again."
    return {path: f'"{path.name}" {advice}' for path in paths if not path.exists()}


def write_whole(path: Path, data: bytes) -> None:
    """Write `path`, leaving whatever was there if that fails."""
    if os.path.isdir(path):  # unlike pathlib, this never raises
        raise SimonError(f"{path} is a folder. Give the name of a file.")
    try:
        if path.exists() and not path.is_file():  # a pipe or a device, which must stay one
            path.write_bytes(data)
        else:
            target = Path(os.path.realpath(path))  # so must a link
            replace_file(target, data, target.with_name(f".{target.name}.{os.getpid()}.part"))
    except OSError as error:
        raise SimonError(f"Cannot write {path}: {error.strerror}.") from error


def replace_file(path: Path, data: bytes, scratch: Path) -> None:
    """In one step, by way of a scratch file on the same drive."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch.unlink(missing_ok=True)
    try:
        with scratch.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # or the name could reach the drive before the contents
        scratch.replace(path)
    finally:
        with suppress(OSError):
            scratch.unlink()
