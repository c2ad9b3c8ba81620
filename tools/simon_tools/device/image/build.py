"""Joins MicroPython and the firmware's filesystem into one UF2."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from littlefs import LFSConfig, LittleFSError, UserContext

from simon_tools.common.errors import SimonError
from simon_tools.common.facts import spare_copy
from simon_tools.common.littlefs import BLOCK_SIZE
from simon_tools.device.image import binary_info, filesystem, micropython, space
from simon_tools.device.image.binary_info import BinaryInfo
from simon_tools.device.image.micropython import Chip
from simon_tools.device.image.uf2 import FLASH, PAGE, RP2040, RP2350_RISC_V, Uf2, Uf2Error
from simon_tools.voice.voice import Voice


@dataclass(frozen=True)
class Base:
    """A MicroPython UF2 that the firmware can run on."""

    uf2: Uf2
    info: BinaryInfo

    @property
    def blocks(self) -> int:
        """The size of its filesystem."""
        return self.info.filesystem_size // BLOCK_SIZE

    @property
    def chip(self) -> Chip:
        return micropython.RP2040 if self.uf2.family == RP2040 else micropython.RP2350

    @property
    def program(self) -> bytes:
        # Whole sectors only: an RP2040 does not flash a part-filled one that others follow (E14).
        last = max(address for address in self.uf2.pages if address < self.info.filesystem_start)
        return self.uf2.read(FLASH, ((last - FLASH) // BLOCK_SIZE + 1) * BLOCK_SIZE)

    def toy_files(self, own: Mapping[str, bytes], voice: Voice | None = None) -> dict[str, bytes]:
        """The owner's files, the firmware, and the best built-in voice that fits beside them."""
        firmware = filesystem.firmware_files(is_risc_v=self.uf2.family == RP2350_RISC_V)
        return filesystem.with_voice({**own, **firmware}, self.blocks, voice)


def load_base(path: Path | None = None, model: str | None = None) -> Base:
    """From the user's file, or else the official one for the model."""
    if path is None:
        path = micropython.fetch(model or "pico")
        try:
            return _parse(path, f"The download of {path.name}")
        except SimonError as error:  # such as a hotel's login page, where no checksum is known
            path.unlink()
            raise micropython.UnreachableError(str(error)) from error
    base = _parse(path, str(path))
    if model and micropython.MODELS[model] != base.chip:
        raise SimonError(f"{path} is MicroPython for {base.info.board}, not for {model}.")
    return base


def _parse(path: Path, name: str) -> Base:
    try:
        uf2 = Uf2.parse(data := path.read_bytes())
        info = binary_info.of_micropython(uf2.read)
    except OSError as error:
        raise SimonError(f"Cannot read {path}: {error.strerror}.") from error
    except Uf2Error as error:
        raise SimonError(
            f"{name} {error}. Get the UF2 for your Pico from https://micropython.org/download/."
        ) from error
    micropython.check_version(info.version, f"{name} is")
    checksums = {micropython.cache_path(m).name: known for m, known in micropython.SHA256.items()}
    if checksums.get(path.name) not in (None, hashlib.sha256(data).hexdigest()):
        raise SimonError(f"{name} has the wrong SHA-256 checksum. Download it again.")
    return Base(uf2, info)


def _uf2(base: Base, program: bytes, sectors: Mapping[int, bytes]) -> Uf2:
    pages = {
        start + offset: data[offset : offset + PAGE]
        for start, data in {FLASH: program, **sectors}.items()
        for offset in range(0, len(data), PAGE)
    }
    # The official file aims this block at the last sector of flash, which is the filesystem's.
    return replace(base.uf2, pages=pages).with_e10_block_at(FLASH + len(program))


def without_mounting(base: Base) -> Uf2:
    """MicroPython alone, changed in one bit so that it runs no `_boot.py`.

    That is what mounts the filesystem, and formats it if that fails. With nothing mounted, no
    old boot.py can keep USB from starting either. on_pico/filesystems.py clears the bit again.
    """
    program = base.program
    if program.count(b"_boot.py\0") != 2:  # where it is called, and among the frozen modules
        raise SimonError("This MicroPython cannot be kept from formatting. Use an official build.")
    return _uf2(base, program.replace(b"_boot.py\0", b"_boot.p{\0", 1), {})


class _SparingChip(UserContext):
    """Keeps littlefs out of the `spared` blocks, by calling them bad."""

    def __init__(self, blocks: int, spared: Iterable[int]) -> None:
        super().__init__(blocks * BLOCK_SIZE)
        self.spared = set(spared)

    def erase(self, cfg: LFSConfig, block: int) -> int:
        is_spared = block in self.spared
        return LittleFSError.Error.LFS_ERR_CORRUPT if is_spared else super().erase(cfg, block)

    def read(self, cfg: LFSConfig, block: int, off: int, size: int) -> bytearray:
        self.spared.discard(block)  # it has become the blank half of a folder
        return super().read(cfg, block, off, size)


def build_image(base: Base, files: Mapping[str, bytes] | None = None) -> Uf2:
    """With these files as they are, or else with the toy."""
    if files is None:
        files = base.toy_files({})
    start = base.info.filesystem_start
    # Under a W's MicroPython, the toy keeps its spare copy inside what is now to be the filesystem.
    first = (spare_copy.ADDRESSES[-1] - start) // BLOCK_SIZE
    taken = space.TOP_BLOCKS + space.blocks_for(space.sizes_of(files))
    has_room = taken + spare_copy.BLOCKS + space.WORKING_BLOCKS <= base.blocks
    chip = _SparingChip(base.blocks, range(first, first + spare_copy.BLOCKS * has_room))
    littlefs = filesystem.build({**files, spare_copy.DRAG_MARKER: b""}, base.blocks, chip)
    # Blank blocks too: flashing erases only what it is sent, and what an older filesystem left in
    # the blank half of a folder's pair of blocks would win over ours.
    sectors = {
        start + block * BLOCK_SIZE: littlefs[block * BLOCK_SIZE : (block + 1) * BLOCK_SIZE]
        for block in set(range(base.blocks)) - chip.spared
    }
    return _uf2(base, base.program, sectors)
