"""Decides what an update sends, deletes and backs up, from what the Pico holds."""

import re
from collections.abc import Collection, Mapping

from simon_tools.device.image.filesystem import WIRING
from simon_tools.device.pico_files import (
    CRASH_FILE,
    MAIN,
    PACKAGE,
    SAVED_FILE,
    PicoFiles,
    is_within,
)

_BOOT = "boot.py"
_MAIN_BYTES = 4096  # enough to tell whose it is
_STARTS_THE_TOY = re.compile(rb"^\s*from simon[. ]", re.MULTILINE)


class Plan:
    def __init__(
        self, pico: PicoFiles, wanted: Mapping[str, bytes], unwanted: Collection[str]
    ) -> None:
        """`wanted` is all but the voice. Whatever is called as one of `unwanted` has to go."""
        self.send = {path: data for path, data in wanted.items() if not pico.holds(path, data)}
        present = pico.sizes
        unknown = sorted(path for path in present if path in self.send or path not in wanted)
        in_package = [path for path in unknown if is_within(path, PACKAGE)]

        self.was_flashed = f"{WIRING}.mpy" in present  # every version has that module
        has_toy = self.was_flashed or f"{WIRING}.py" in present  # the source, copied by hand
        if has_toy:
            is_foreign = MAIN in unknown and not _STARTS_THE_TOY.search(
                pico.read(MAIN, _MAIN_BYTES)
            )
            is_foreign = is_foreign or (_BOOT in present and not pico.link.boot_py_returns)
        else:
            is_foreign = bool(in_package or MAIN in unknown or _BOOT in present)
        self.replaces_a_program = is_foreign

        needed = [*self.send, *unwanted, PACKAGE]
        if is_foreign:  # its boot.py would run first, and the toy would write over these two
            needed += [_BOOT] if has_toy else [_BOOT, SAVED_FILE, CRASH_FILE]
        self.in_the_way = [
            path
            for path in unknown
            if any(is_within(path, n) or is_within(n, path) for n in needed)
        ]
        # All but our compiled modules may be somebody's work: an older main.py cannot be told from
        # an edited one.
        compiled = [path for path in in_package if self.was_flashed and path.endswith(".mpy")]
        self.back_up = [path for path in self.in_the_way if path not in compiled]
