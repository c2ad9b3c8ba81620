"""Shares a Pico's flash. The built-in voice gets what the firmware and the owner's files leave."""

import math
from collections import Counter
from collections.abc import Mapping
from pathlib import PurePosixPath

from simon_tools.common.errors import SimonError
from simon_tools.common.littlefs import BLOCK_SIZE
from simon_tools.common.text import printable
from simon_tools.voice import pack_cache, voice_bin
from simon_tools.voice.voice import Voice
from simon_tools.voice.voice_bin import PERIODS, Encoded, VoiceBin

TOP_BLOCKS = 2  # the top folder
WORKING_BLOCKS = 6  # littlefs copies a block to change it, and splits a folder that grows
HOW_TO_REMOVE = "`mpremote rm` removes a file, and `pipx install mpremote` installs that program."

_SPARE_BLOCKS = 24  # for a builder's games and the saved data: 96 KB
_BLOCK_DATA = BLOCK_SIZE - 8  # littlefs links a file's blocks with two pointers each, on average
_LONGEST_NAME = 255  # in bytes


def blocks_for(sizes: Mapping[str, int]) -> int:
    """What files of these sizes take. A folder below the top takes a pair of blocks."""
    folders = {folder for path in sizes for folder in PurePosixPath(path).parents[:-1]}
    return 2 * len(folders) + sum(-(-size // _BLOCK_DATA) for size in sizes.values())


def sizes_of(files: Mapping[str, bytes]) -> dict[str, int]:
    return {path: len(contents) for path, contents in files.items()}


def is_firmware(path: str) -> bool:
    return path == "main.py" or path.startswith("simon/")


def largest(sizes: Mapping[str, int]) -> str:
    """Names the files and folders, at the top level, that take most."""
    totals = Counter[str]()
    for path, size in sizes.items():
        totals["".join(path.partition("/")[:2])] += size
    return ", ".join(f"{printable(name)} {_kb(size)}" for name, size in totals.most_common(3))


class Space:
    def __init__(
        self,
        blocks: int,
        files: Mapping[str, bytes],
        staying: Mapping[str, int] | None = None,
        staying_blocks: int = TOP_BLOCKS,
    ) -> None:
        """`files` are to be written. `staying` has the sizes of those that the Pico keeps."""
        for name in (name for path in files for name in path.split("/")):
            if len(name.encode()) > _LONGEST_NAME:
                raise SimonError(
                    f"Nothing was written. The name {printable(name)} has {len(name.encode())} "
                    f"bytes, and a Pico allows {_LONGEST_NAME}. Shorten it."
                )
        sizes = sizes_of(files)
        firmware = {path: sizes.pop(path) for path in files if is_firmware(path)}
        self._blocks = blocks
        self._owners = {**(staying or {}), **sizes}
        left = min(voice_bin.LARGEST, (blocks - blocks_for(firmware)) * _BLOCK_DATA)
        self._most = left - (staying_blocks + blocks_for(sizes) + WORKING_BLOCKS) * _BLOCK_DATA
        self._without_owners = left - _SPARE_BLOCKS * _BLOCK_DATA
        self._usual = min(self._most - WORKING_BLOCKS * _BLOCK_DATA, self._without_owners)

    def fit_voice(
        self,
        voice: Voice,
        kept: Mapping[str, Encoded] | None = None,
        may_lack_lines: bool = False,
        periods_now: int = 0,
    ) -> bytes:
        """The best voice.bin that fits. Prints the cause if that is not the best there is."""
        whole = VoiceBin(voice, kept)
        for periods in PERIODS:
            # The spare room goes before the toy is made duller than it is, or a line is lost.
            takes_spare = periods in (*(whole.kept_periods or [periods_now]), PERIODS[-1])
            if whole.size(periods) <= (self._most if takes_spare else self._usual):
                self._report_quality(whole, periods)
                plain = pack_cache.voice_bin(periods)
                return whole.contents(periods, plain) if whole.own_names else plain

        packed = voice_bin.pack_clips()
        while may_lack_lines and packed:
            packed.pop()
            part = VoiceBin(voice, kept, packed)
            if part.size(PERIODS[-1]) <= self._most:
                print(f"The toy plays tunes for some of its lines. {self._why_too_long(whole)}")
                return part.contents(PERIODS[-1])
        raise SimonError(f"Nothing was written. {self._why_too_long(whole)}")

    def _report_quality(self, voice: VoiceBin, periods: int) -> None:
        if periods > PERIODS[0]:
            print(
                f"The built-in voice is duller, at {_khz(periods)} and not {_khz(PERIODS[0])}, "
                f"because {self._cause(voice, periods - 1)}."
            )
        if (dullest := max(voice.kept_periods, default=0)) > periods:
            print(
                f"The toy's recordings were stored at {_khz(dullest)}. There is room for "
                f"{_khz(periods)} now, so they would sound clearer if you gave them again."
            )

    def _why_too_long(self, voice: VoiceBin) -> str:
        excess = voice.size(PERIODS[-1]) - self._most
        seconds = math.ceil(excess / voice_bin.bytes_per_second(PERIODS[-1]))
        remedies = [f"remove {_kb(excess)} of files"] * bool(self._owners)
        remedies += [f"cut {seconds} s from the recordings"] * bool(voice.own_names)
        return (
            f"The built-in voice does not fit even at its lowest quality, because "
            f"{self._cause(voice, PERIODS[-1])}."
            + f" To make room, {', or '.join(remedies)}." * bool(remedies)
            + f" {HOW_TO_REMOVE}" * bool(self._owners)
        )

    def _cause(self, voice: VoiceBin, periods: int) -> str:
        """What keeps the voice from fitting at that rate, by the bytes that each thing costs it."""
        plain = VoiceBin(Voice()).size(periods)
        longer = voice.size(periods) - plain
        seconds = math.ceil(longer / voice_bin.bytes_per_second(periods))
        files = f"your files take its room ({largest(self._owners)})"
        recordings = f"your recordings are {seconds} s longer than the toy's own lines"
        board = f"this Pico has only {_kb(self._blocks * BLOCK_SIZE)} for files"
        costs = {
            files: min(self._without_owners - self._usual, sum(self._owners.values())),
            recordings: longer,
            board: plain - self._without_owners,
        }
        most = max(costs.values())
        return ", and ".join(cause for cause, cost in costs.items() if cost >= most / 4)


def _khz(periods: int) -> str:
    return f"{voice_bin.rate_of(periods) / 1000:.3g} kHz"


def _kb(size: int) -> str:
    return f"{math.ceil(size / 1024)} KB"
