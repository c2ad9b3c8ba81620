"""The official MicroPython builds: downloaded once, checked, and kept in the user's cache."""

import re
from pathlib import Path
from typing import NamedTuple

from simon_tools.common.errors import SimonError
from simon_tools.common.files import cache_folder

_OLDEST = (1, 26)  # before that, lightsleep returns early on some boards
_RELEASE = "20251209-v1.27.0"
_SITE = "https://micropython.org/resources/firmware/"
# Only of the files that have been seen to come from that site.
SHA256 = {"pico": "7942ec963839ecd827887393020e73e6355647a79bc8737bbed7a1ed77145ce9"}


class Chip(NamedTuple):
    """The toy uses no radio, so the plain build serves a W too, and leaves more room for files."""

    name: str
    drive: str  # its label and Board-ID in BOOTSEL mode
    boards: str
    plain: str  # the model with no radio
    filesystem_start: int  # of the plain build; no other's is lower


RP2040 = Chip("RP2040", "RPI-RP2", "Pico and Pico W", "pico", 0x100A0000)
RP2350 = Chip("RP2350", "RP2350", "Pico 2 and Pico 2 W", "pico2", 0x10100000)
CHIPS = RP2040, RP2350
MODELS = {"pico": RP2040, "pico_w": RP2040, "pico2": RP2350, "pico2_w": RP2350}


def check_version(version: str, whose: str, advice: str = "") -> None:
    if tuple(map(int, re.findall(r"\d+", version)[:2])) < _OLDEST:
        oldest = ".".join(map(str, _OLDEST))
        raise SimonError(f"{whose} MicroPython {version}; the toy needs {oldest} or later.{advice}")


class UnreachableError(SimonError):
    """The file is not in the cache and cannot be downloaded."""


def cache_path(model: str) -> Path:
    return cache_folder() / f"RPI_{model.upper()}-{_RELEASE}.uf2"


def fetch(model: str) -> Path:
    import pooch  # slow to load, and every command loads this file

    pooch.get_logger().setLevel("WARNING")
    path = cache_path(model)
    url = _SITE + path.name
    try:
        pooch.retrieve(url, SHA256.get(model), path.name, path.parent)
    except (OSError, ValueError) as error:
        cause = "wrong SHA-256 checksum" if type(error) is ValueError else type(error).__name__
        raise UnreachableError(
            f"Cannot download MicroPython to {path.parent} ({cause}). Check the network, "
            f"or get {url} another way and give it with --micropython."
        ) from error
    return path
