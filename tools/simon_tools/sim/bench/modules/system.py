"""`sys`, `os`, `gc`, `micropython` and `uctypes`."""

import sys as host
import traceback
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NamedTuple

from greenlet import GreenletExit

from simon_tools.sim.bench import names
from simon_tools.sim.bench.errors import SpinningError, UnmodelledError
from simon_tools.sim.bench.hardware.memory import Memory
from simon_tools.sim.bench.mount import Mount
from simon_tools.sim.bench.processor import Processor
from simon_tools.sim.bench.streams import as_bytes

_COLLECTION_US = 12_000
# The bench counts no memory. These only give a program that asks something to work with.
_HEAP_FREE, _HEAP_USED = 150_000, 95_000
_CTRL_C = 3


class Uname(NamedTuple):
    sysname: str = "rp2"
    nodename: str = "rp2"
    release: str = "1.27.0"
    version: str = "v1.27.0 on the bench"
    machine: str = ""


class _Console:
    """What a Pico sends to its USB port, the bench prints."""

    def write(self, data: Any) -> int:
        sent = as_bytes(data)
        host.stdout.write(sent.decode(errors="replace"))
        return len(sent)


CONSOLE = _Console()


def print_exception(cpu: Processor, error: BaseException, file: Any = CONSOLE) -> None:
    if isinstance(error, UnmodelledError | SpinningError | GreenletExit | KeyboardInterrupt):
        raise error  # the host's own, which the firmware must not recover from
    cpu.crashes.append(error)
    lines = [
        f'  File "{frame.f_globals.get("__file__", frame.f_code.co_filename)}", '
        f"line {line}, in {frame.f_code.co_name}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not str(frame.f_globals.get("__name__")).startswith("simon_tools.")
    ]
    if isinstance(error, SyntaxError):
        lines.append(f'  File "{error.filename}", line {error.lineno}')
    heading = ["Traceback (most recent call last):"] if lines else []
    file.write("\n".join([*heading, *lines, f"{type(error).__name__}: {error}\n"]))


def sys(cpu: Processor, modules: dict[str, Any]) -> dict[str, Any]:
    return {
        "argv": [],
        "byteorder": "little",
        "exit": host.exit,
        "implementation": SimpleNamespace(
            name="micropython", version=(1, 27, 0, ""), _machine=cpu.model.name, _mpy=0x1306
        ),
        "maxsize": 2**31 - 1,
        "modules": modules,
        "path": ["", ".frozen", "/lib"],
        "platform": "rp2",
        "print_exception": lambda error, file=CONSOLE: print_exception(cpu, error, file),
        "stderr": CONSOLE,
        "stdout": CONSOLE,
        "version": "3.4.0; MicroPython " + Uname().version,
        "version_info": (3, 4, 0),
    }


def os(cpu: Processor, mount: Mount, random_bits: Callable[[int], int]) -> dict[str, Any]:
    terminals: list[Any] = [None]

    def dupterm(stream: Any, _slot: int = 0) -> Any:
        previous, terminals[0] = terminals[0], stream
        return previous

    def dupterm_notify(_stream: object) -> None:
        typed = bytearray(1)
        while terminals[0].readinto(typed):
            if typed[0] == _CTRL_C:
                cpu.type_ctrl_c()

    of_files = [name for name in vars(Mount) if name in names.OF_MODULES["os"] and name[0] != "_"]
    return {
        **{name: getattr(mount, name) for name in of_files},
        "dupterm": dupterm,
        "dupterm_notify": dupterm_notify,
        "sep": "/",
        "sync": lambda: None,
        "uname": lambda: Uname(machine=cpu.model.name),
        "urandom": lambda count: bytes(random_bits(8) for _ in range(count)),
    }


def gc(cpu: Processor) -> dict[str, Any]:
    settings = {"enabled": True, "threshold": -1}

    def threshold(amount: int | None = None) -> int | None:
        if amount is None:
            return settings["threshold"]
        settings["threshold"] = amount
        return None

    return {
        "collect": lambda: cpu.block(_COLLECTION_US),
        "disable": lambda: settings.update(enabled=False),
        "enable": lambda: settings.update(enabled=True),
        "isenabled": lambda: settings["enabled"],
        "mem_alloc": lambda: _HEAP_USED,
        "mem_free": lambda: _HEAP_FREE,
        "threshold": threshold,
    }


def micropython(cpu: Processor) -> dict[str, Any]:
    def kbd_intr(character: int) -> None:
        cpu.takes_ctrl_c = character == _CTRL_C

    return {
        "alloc_emergency_exception_buf": lambda _size: None,
        "const": lambda value: value,
        "kbd_intr": kbd_intr,
        "schedule": cpu.schedule,
    }


def uctypes(memory: Memory) -> dict[str, Any]:
    return {
        "addressof": memory.address_of,
        "bytes_at": lambda address, size: bytes(memory.span(address, size)),
    }
