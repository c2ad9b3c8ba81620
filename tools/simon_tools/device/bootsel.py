"""Gives a Pico in BOOTSEL mode its MicroPython, and keeps its files.

The drive names the chip but never the board, and a MicroPython formats any flash in which it does
not find its own filesystem. So the Pico gets one that mounts nothing, and what its flash holds
decides the rest.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from simon_tools.common.errors import SimonError
from simon_tools.common.facts import spare_copy
from simon_tools.common.littlefs import BLOCK_SIZE
from simon_tools.common.progress import progress
from simon_tools.device import discovery, questions
from simon_tools.device.discovery import IF_DAMAGED, USE_BOOTSEL, Drive
from simon_tools.device.image import build
from simon_tools.device.image.build import Base
from simon_tools.device.image.micropython import MODELS, RP2040, RP2350, Chip
from simon_tools.device.image.uf2 import FLASH
from simon_tools.device.link import Link, connect

_CHUNK = 64 * 1024
_RESTART_S = 30  # Windows may have to set up the port's driver first
_SETTLE_S = 2  # a new port is listed before its permissions are set
_POLL_S = 0.25
_SPARE_COPIES = [range(at, at + spare_copy.BLOCKS * BLOCK_SIZE) for at in spare_copy.ADDRESSES]


class Options(NamedTuple):
    micropython_uf2: Path | None
    model: str | None
    erase: bool
    yes: bool


@contextmanager
def connect_mounted(pico: str | Drive, options: Options) -> Iterator[Link]:
    """A link to the Pico, whatever its mode, with a MicroPython that has mounted its files."""
    if isinstance(pico, str):
        if options.erase:
            raise SimonError(f"--erase works only in BOOTSEL mode: {USE_BOOTSEL} with it again.")
        with connect(pico) as link:
            print(link.found)
            if options.micropython_uf2 or options.model:
                print("It keeps its MicroPython: --micropython and --model are for BOOTSEL mode.")
            # A run in BOOTSEL mode that was cut off leaves nothing mounted.
            if not link.blocks()[0] and _mount_or_choose(link, None, options):
                raise SimonError(f"Its files need another MicroPython: {USE_BOOTSEL}.")
            yield link
        return

    print(f"Found a Pico at {pico}.")
    given = _check_options(pico, options)
    # A Pico W's MicroPython is so large that it would overwrite a plain one's filesystem.
    if given and (options.erase or FLASH + len(given.program) <= pico.chip.filesystem_start):
        base = given
    else:
        if given:
            board = given.info.board
            print(f"MicroPython for {board} could overwrite files, so the plain one is first.")
        base = build.load_base(model=pico.chip.plain)
    while True:
        with connect(_install(base, pico)) as link:
            try:
                other = _mount_or_choose(link, given, options)
                if other == base:
                    raise SimonError("This MicroPython's filesystem is not where its UF2 says.")
            except SimonError:
                link.enter_bootsel()  # as it was, and ready for another try
                raise
            if not other:
                yield link
                return
            link.enter_bootsel()
        _await_drive(pico)
        base = other


def _check_options(drive: Drive, options: Options) -> Base | None:
    """Returns the user's own MicroPython, if any."""
    chip, path = drive.chip, options.micropython_uf2
    if options.model and MODELS[options.model] != chip:
        raise SimonError(f"This Pico has an {chip.name}. Leave out --model {options.model}.")
    given = build.load_base(path) if path else None
    if given and given.chip != chip:
        raise SimonError(f"{path} is MicroPython for {given.info.board}, not the {chip.boards}.")
    question = "Erase every file on it, with a toy's records, games and voices?"
    if options.erase and not options.yes and not questions.confirm(question, "Add --yes."):
        raise SimonError("Nothing was changed.")
    return given


def _mount_or_choose(link: Link, given: Base | None, options: Options) -> Base | None:
    """Mount the Pico's files, or else return the MicroPython that can."""
    chip = RP2350 if RP2350.name in link.board else RP2040
    link.load("filesystems")
    own, is_a_toy, is_unreadable = link.call("survey", _SPARE_COPIES)
    if is_unreadable and not options.erase:
        raise SimonError(
            "This Pico holds files that the toy's MicroPython cannot read. They are damaged, or "
            "another program's, such as CircuitPython's, which finds them if it is put back. "
            f"{IF_DAMAGED}"
        )
    wanted = given.info.filesystem_start if given else own
    if options.erase or not is_a_toy:
        if wanted != own:
            return given
        link.call("erase_all", [] if options.erase else _SPARE_COPIES)
    elif (start := _in_use(sorted(is_a_toy), chip, options.model)) != own:
        # A Pico 2 W has room for the full voice as it is.
        gains = chip == RP2040 and start > own == wanted
        if not (gains and (is_a_toy[start] or _may_lose_wifi(options))):
            return _base_for(start, chip, given)
        print("Moving its files, to make room for the full voice.")
        if not link.call("move_from", start):
            print("They are too many to move safely, so they stay where they are.")
            return _base_for(start, chip, given)
    link.call("mount")
    link.boot_py_returns = False  # it was skipped, so assume the worst
    return None


def _in_use(starts: list[int], chip: Chip, model: str | None) -> int:
    """A Pico that has had both builds can have two filesystems with files."""
    if len(starts) == 1 or chip == RP2040:  # there, the W's build overwrites the plain one's
        return starts[0]
    if model is None:
        raise SimonError(
            "This Pico holds files from both MicroPython for the Pico 2 and that for the Pico 2 W. "
            "Say which it ran last, with --model pico2 or --model pico2_w."
        )
    return starts[0] if model == chip.plain else starts[-1]


def _may_lose_wifi(options: Options) -> bool:
    with suppress(SimonError):  # with nobody to ask, the files stay where they are
        return options.yes or questions.confirm(
            "The full voice needs the room that MicroPython's Wi-Fi takes. Give up Wi-Fi? "
            "The Pico's files are kept either way."
        )
    return False


def _base_for(start: int, chip: Chip, given: Base | None) -> Base:
    if given and given.info.filesystem_start == start:
        return given
    model = chip.plain if start == chip.filesystem_start else f"{chip.plain}_w"
    base = build.load_base(model=model)
    if base.info.filesystem_start != start:
        raise SimonError(
            "This Pico's files belong to another board's MicroPython. Give that board's UF2 with "
            "--micropython, or add --erase to give them up."
        )
    return base


def _copy(image: bytes, drive: Drive) -> None:
    offsets = range(0, len(image), _CHUNK)
    offset = 0
    try:
        with (drive.folder / "micropython.uf2").open("wb") as file:
            for offset in progress(offsets, "Copying MicroPython"):
                file.write(image[offset : offset + _CHUNK])
                file.flush()
                os.fsync(file.fileno())  # or the bar would only show the system's cache filling
    except OSError as error:
        if offset == offsets[-1]:
            return  # the last block restarts the Pico, and so takes the drive from under us
        if isinstance(error, PermissionError) and offset == 0:
            raise SimonError(
                f"You have no permission to write to {drive.folder}. Mount it as yourself, or on "
                "macOS let the terminal use removable volumes, and try again."
            ) from error
        raise SimonError(
            f"Copying to {drive.folder} broke off ({error.strerror}). No harm is done: check the "
            f"cable, {USE_BOOTSEL} again."
        ) from error


def _install(base: Base, drive: Drive) -> str:
    """Returns the port on which the Pico comes back."""
    image = build.without_mounting(base).to_bytes()
    caveat = ", which is untested" if base.chip == RP2350 else ""
    print(f"Using MicroPython {base.info.version} for {base.info.board}{caveat}.")
    others = discovery.micropython_ports()
    _copy(image, drive)
    print("Waiting for the Pico to start.")
    for _ in _polls():
        if ports := [port for port in discovery.micropython_ports() if port not in others]:
            time.sleep(_SETTLE_S)
            return ports[0]
    if discovery.drive_at(drive.folder):
        raise SimonError(f"The Pico did not take MicroPython. Unplug it, {USE_BOOTSEL} again.")
    raise SimonError(
        "MicroPython was copied, but the Pico did not come back. Its files are untouched. "
        "Plug it in again and run `simon flash`."
    )


def _await_drive(drive: Drive) -> None:
    print("Waiting for its drive to come back. Open it in the file manager if it does not.")
    if not any(discovery.drive_at(drive.folder) for _ in _polls()):
        raise SimonError(f"{drive.folder} did not come back. No file is lost: {USE_BOOTSEL} again.")


def _polls() -> Iterator[None]:
    for _ in range(round(_RESTART_S / _POLL_S)):
        time.sleep(_POLL_S)
        yield
