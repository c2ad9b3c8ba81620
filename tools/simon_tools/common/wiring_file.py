"""Reads and checks wiring.py, which a maker may edit. The toy gets its values, written anew."""

import json
import re
import traceback
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from simon_tools.common.errors import SimonError
from simon_tools.common.importer import Importer

Wiring = SimpleNamespace

_FIXED = {"CARRIER_HZ": 64_000, "USB_SENSE": 24, "SUPPLY_SENSE": 29, "SUPPLY_SENSE_ENABLE": 25}
_SINGLE_PINS = {
    "SPEAKER": 15,
    "VOICE_TX": 0,
    "VOICE_RX": 1,
    "VOICE_BUSY": 10,
    "VOICE_POWER": 11,
    "POWER_LATCH": 12,
    "POWER_BUTTON": 13,
    "AMPLIFIER": 14,
}
_PADS = {"BUTTONS": (2, 3, 4, 5, 16, 17, 18, 19), "LIGHTS": (6, 7, 8, 9, 20, 21, 22, 26)}
# That of the guides, by which an edited file is told from one that is not.
STANDARD = Wiring(**_PADS, LIGHTS_ACTIVE_LOW=False, VOICE_UART=0, **_SINGLE_PINS, **_FIXED)

ON_THE_HEADER = (*range(23), 26, 27, 28)
_INSIDE = (23, 24, 25, 29)
_UART_PINS = {"VOICE_TX": ((0, 12, 16, 28), (4, 8, 20)), "VOICE_RX": ((1, 13, 17), (5, 9, 21))}


def read(path: Path) -> Wiring:
    names: dict[str, Any] = {"__builtins__": Importer().builtins}
    try:
        contents = path.read_bytes()
        text = contents.decode(json.detect_encoding(contents), "replace")
        exec(compile(text, "wiring.py", "exec"), names)
    except OSError as error:
        raise SimonError(f"Cannot read {path}: {error.strerror}.") from error
    except Exception as error:
        place = re.search(r'File "wiring.py"(, line \d+)', traceback.format_exc())
        cause = error.msg if isinstance(error, SyntaxError) else error
        raise SimonError(f"{path}{place[1] if place else ''}: {cause}.") from error
    values = {n: value for n, value in names.items() if n[0] != "_" and not callable(value)}
    return checked(values, str(path))


def checked(values: Mapping[str, Any], whose: str) -> Wiring:
    """Raises one SimonError that names every fault of the first kind that it finds."""
    faults = [*_misnamed(values)] or [*_malformed(values)] or [*_clashes(values)]
    if faults:
        raise SimonError("\n  ".join([f"{whose} will not work:", *faults]))
    return Wiring(**{name: type(usual)(values[name]) for name, usual in vars(STANDARD).items()})


def as_source(wiring: Wiring) -> str:
    return "".join(f"{name} = {value!r}\n" for name, value in vars(wiring).items())


def changes(wiring: Wiring) -> str:
    """How it differs from the standard."""
    standard = as_source(STANDARD).splitlines()
    return "; ".join(line for line in as_source(wiring).splitlines() if line not in standard)


def _misnamed(values: Mapping[str, Any]) -> Iterator[str]:
    for name in sorted(values.keys() - vars(STANDARD).keys()):
        yield f"{name} means nothing to the toy. Mend it, or begin a name of your own with _."
    for name in sorted(vars(STANDARD).keys() - values.keys()):
        yield f"{name} is missing. The standard is {name} = {getattr(STANDARD, name)}."


def _malformed(values: Mapping[str, Any]) -> Iterator[str]:
    pins = [(name, values[name]) for name in _SINGLE_PINS]
    for name in _PADS:
        if not isinstance(values[name], tuple | list | range):
            yield f"{name} must be eight GPIO numbers in brackets, such as {_PADS[name]}."
        elif len(values[name]) != len(_PADS[name]):
            yield (
                f"{name} needs 8 pins, and has {len(values[name])}. "
                "With only one pad, give the other's four any free pins."
            )
        else:
            pins += [(name, gpio) for gpio in values[name]]
    for name, gpio in pins:
        if type(gpio) is not int or gpio not in ON_THE_HEADER:
            why = "is wired inside the Pico" if gpio in _INSIDE else "is no GPIO's number"
            yield f"{name} has {gpio!r}, which {why}. Use 0 to 22, or 26 to 28."
    for name, allowed in (("LIGHTS_ACTIVE_LOW", "True or False"), ("VOICE_UART", "0 or 1")):
        if not isinstance(values[name], int) or values[name] not in (0, 1):
            yield f"{name} must be {allowed}, not {values[name]!r}."
    for name, value in _FIXED.items():
        if values[name] != value:
            yield f"{name} cannot change. Put it back to {value}."


def _clashes(values: Mapping[str, Any]) -> Iterator[str]:
    pins = [(name, gpio) for name in _PADS for gpio in values[name]]
    pins += [(name, values[name]) for name in _SINGLE_PINS]
    users = {gpio: [name for name, its in pins if its == gpio] for gpio in ON_THE_HEADER}
    shared = {gpio: names for gpio, names in users.items() if len(names) > 1}
    for gpio, names in shared.items():
        yield f"GP{gpio} is used more than once: by {' and '.join(names)}."
    if shared:
        free = ", ".join(f"GP{gpio}" for gpio, names in users.items() if not names)
        yield f"Even an unconnected part needs a pin of its own. These are free: {free}."
    uart = values["VOICE_UART"]
    for name, of_uart in _UART_PINS.items():
        if values[name] not in of_uart[uart]:
            yield (
                f"{name} cannot be GP{values[name]}. With VOICE_UART = {uart} it is one of "
                f"{of_uart[uart]}, and with {1 - uart} one of {of_uart[1 - uart]}."
            )
