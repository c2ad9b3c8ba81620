"""The firmware as the Pico stores it: compiled files in a littlefs."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path, PurePosixPath

from littlefs import UserContext

from simon_tools.common import wiring_file
from simon_tools.common.facts import voice_file, wiring
from simon_tools.common.importer import FIRMWARE
from simon_tools.common.littlefs import BLOCK_SIZE, new_littlefs
from simon_tools.common.mpy import compile_module
from simon_tools.device.image import space
from simon_tools.device.image.linker import Unit, link
from simon_tools.voice.voice import Voice

WIRING = "simon/wiring"


def sources_in(folder: Path) -> dict[str, str]:
    """The firmware's modules, by their paths without a suffix."""
    paths = sorted((folder / "simon").rglob("*.py"))
    names = {path.relative_to(folder).with_suffix("").as_posix(): path for path in paths}
    return {name: path.read_text("utf-8", "replace") for name, path in names.items()}


@cache
def _linked(wiring_source: str, main: str) -> dict[str, Unit]:
    return link(sources_in(FIRMWARE) | {WIRING: wiring_source}, main)


def firmware_files(is_risc_v: bool = False) -> dict[str, bytes]:
    """Each path on the Pico with its contents. `main.py` has to stay source, and comes last.

    A Pico 2 may run MicroPython on its RISC-V cores, which need their own viper code.
    """
    main = (FIRMWARE / "main.py").read_text("utf-8")
    units = _linked(wiring_file.as_source(wiring), main).items()
    processor = "rv32imc" if is_risc_v else "armv6m"
    files = {f"{path}.mpy": compile_module(unit.text, unit.name, processor) for path, unit in units}
    return {**files, "main.py": main.encode()}


def with_voice(
    files: Mapping[str, bytes], blocks: int, voice: Voice | None = None
) -> dict[str, bytes]:
    """These files, and the best built-in voice that fits with them in a filesystem of `blocks`."""
    return {voice_file.MAIN_FILE: space.Space(blocks, files).fit_voice(voice or Voice()), **files}


def build(files: Mapping[str, bytes], blocks: int, chip: UserContext | None = None) -> bytes:
    chip = chip or UserContext(blocks * BLOCK_SIZE)
    # A small file kept inside its folder is read again at every import there: 100 ms at power-on.
    littlefs = new_littlefs(blocks, chip, inline_max=64)
    for name, contents in files.items():
        littlefs.makedirs(str(PurePosixPath("/", name).parent), exist_ok=True)
        with littlefs.open(name, "wb") as file:
            file.write(contents)
    littlefs.unmount()
    return bytes(chip.buffer)
