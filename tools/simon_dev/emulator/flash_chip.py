"""The time that the flash chip needs to erase and program, which rp2040py's does at once."""

from collections.abc import Callable
from typing import Any

from rp2040py.peripherals import ssi

from simon_dev.emulator.cpu import HardFaultError

# Typical of the Pico's W25Q16JV. The CPU waits them out with interrupts off.
_BUSY_MS = {ssi.CMD_PAGE_PROGRAM: 0.4, ssi.CMD_SECTOR_ERASE: 45, ssi.CMD_BLOCK_ERASE: 150}
_ROM_FUNCTIONS, _RANGE_PROGRAM = 0x14, int.from_bytes(b"RP", "little")
_BREAKPOINT, _RETURN = 0xBE52, 0x4770
_RAM, _PAGE = 0x20000000, 256


def after_each_write(mcu: Any, listener: Callable[[float], object]) -> None:
    """The listener gets the milliseconds that a real chip would have taken."""
    port = mcu.ssi
    apply_command = port._apply_command

    def apply_and_report() -> None:
        busy_ms = _BUSY_MS.get(port._tx_buffer[0]) if port._tx_buffer else None
        apply_command()
        if busy_ms:
            listener(busy_ms)

    port._apply_command = apply_and_report


def make_writes_instant(mcu: Any) -> None:
    """Stands in for the boot ROM's `flash_range_program`, which is slow to emulate byte by byte."""
    rom, port = memoryview(mcu.bootrom).cast("B").cast("H"), mcu.ssi
    table = rom[_ROM_FUNCTIONS // 2] // 2  # pairs of a code and an address
    entry = rom[table + 2 * rom[table::2].tolist().index(_RANGE_PROGRAM) + 1] // 2
    rom[entry], rom[entry + 1] = _BREAKPOINT, _RETURN

    def program(code: int) -> None:
        if code != _BREAKPOINT & 0xFF:
            raise HardFaultError(f"the firmware stopped at a breakpoint, at {mcu.core.pc:#x}")
        offset, source, count = mcu.core.registers[:3]
        for at in range(0, count, _PAGE):
            page = bytes(mcu.sram[source - _RAM + at :][:_PAGE])
            command = bytes([ssi.CMD_PAGE_PROGRAM]) + (offset + at).to_bytes(3, "big") + page
            port._write_enabled, port._tx_buffer = True, bytearray(command)
            port._apply_command()

    mcu.on_break = program
