"""MicroPython, sent to the Pico's RAM: undoes what an old program leaves in our way."""

import sys

sys.path[:] = [".frozen"]  # or a file such as os.py would hide the module
sys.modules.clear()

if sys.platform == "rp2" and sys.implementation.name == "micropython":
    import os

    import machine

    os.chdir("/")
    # A watchdog outlives its program, and MicroPython has no call that stops it.
    _watchdog = 0x400D8000 if "RP2350" in os.uname().machine else 0x40058000
    machine.mem32[_watchdog + 0x3000] = 1 << 30  # clears ENABLE
    machine.mem32[_watchdog + 0x1C] = 0  # or the toy would report that program's last hang


def drive_low(gpio: int) -> None:
    from machine import Pin

    Pin(gpio, Pin.OUT, value=0)


def identity() -> "tuple[object, ...]":
    its = sys.implementation
    board = getattr(its, "_machine", sys.platform)
    version = ".".join(map(str, its.version[:3]))
    return its.name, sys.platform, version, board, getattr(its, "_mpy", 0)
