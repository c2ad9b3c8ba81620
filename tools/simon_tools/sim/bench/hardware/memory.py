"""The address space: the registers that are modelled, and the buffers that were given addresses."""

import ctypes
from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from typing import Any

from greenlet import GreenletExit

from simon_tools.sim.bench.errors import UnmodelledError
from simon_tools.sim.bench.processor import Processor

WORD = 0xFFFFFFFF
_HEAP_START, _HEAP_END = 0x20008010, 0x20040000
_HEAP_BLOCK = 16
_XIP_BASE = 0x10000000
PERIPHERALS, _SIO = 0x40000000, 0xD0000000
_ALIAS, _XOR, _SET, _CLEAR = 0x3000, 0x1000, 0x2000, 0x3000


def signed(value: int) -> int:
    return ((value + 0x80000000) & WORD) - 0x80000000


def _host_address(buffer: Any) -> int:
    return ctypes.addressof((ctypes.c_char * 0).from_buffer(buffer))


class Memory:
    def __init__(self, cpu: Processor) -> None:
        self.cpu = cpu
        self.readers: dict[int, Callable[[], int]] = {}
        self.writers: dict[int, Callable[[int], object]] = {}
        self.forget_buffers()

    def forget_buffers(self) -> None:
        self._starts: list[int] = []
        self._buffers: list[memoryview] = []
        self._start_of: dict[int, int] = {}  # by the owner's id
        self._free = _HEAP_START

    def add_block(
        self, start: int, words: int, read: Callable[[int], int], write: Callable[[int, int], None]
    ) -> None:
        """Registers in a row, by number."""
        for word in range(words):
            self.readers[start + 4 * word] = partial(read, word)
            self.writers[start + 4 * word] = partial(write, word)

    def address_of(self, buffer: Any) -> int:
        """As on MicroPython's heap, a buffer is aligned to 16 bytes and no more."""
        view = memoryview(buffer)
        owner = view.obj
        if id(owner) not in self._start_of:
            whole = memoryview(owner).cast("B")
            if self._free + len(whole) > _HEAP_END:
                raise UnmodelledError("the buffers with addresses no longer fit the Pico's RAM")
            self._start_of[id(owner)] = self._free
            self._starts.append(self._free)
            self._buffers.append(whole)
            self._free += (len(whole) // _HEAP_BLOCK + 1) * _HEAP_BLOCK
        offset = 0
        if view.nbytes != memoryview(owner).nbytes:
            offset = _host_address(view) - _host_address(owner)
        return self._start_of[id(owner)] + offset

    def bytes_from(self, address: int) -> memoryview:
        """From that address to the end of its buffer."""
        if address == _XIP_BASE:  # blank, so the firmware finds no place for its spare copy
            return memoryview(b"\xff" * 4096)
        index = bisect_right(self._starts, address) - 1
        if index < 0 or address - self._starts[index] >= len(self._buffers[index]):
            raise UnmodelledError(f"the bench has no register or buffer at {address:#010x}")
        return self._buffers[index][address - self._starts[index] :]

    def span(self, address: int, length: int) -> memoryview:
        found = self.bytes_from(address)[:length]
        if len(found) < length:
            raise UnmodelledError(f"{length} bytes from {address:#010x} run past their buffer")
        return found

    def read(self, address: int, size: int = 4) -> int:
        _check_alignment(address, size)
        if address < PERIPHERALS:
            return int.from_bytes(self.span(address, size), "little")
        reader = self.readers.get(_register_at(address))
        if not reader:
            raise UnmodelledError(f"the bench has no register to read at {address:#010x}")
        return reader() >> 8 * (address & 3) & (1 << 8 * size) - 1

    def write(self, address: int, value: int, size: int = 4) -> None:
        _check_alignment(address, size)
        mask = (1 << 8 * size) - 1
        value &= mask
        if address < PERIPHERALS:
            self.span(address, size)[:] = value.to_bytes(size, "little")
            return
        value *= WORD // mask  # the bus repeats a narrow write across the whole register
        register = _register_at(address)
        if register not in self.writers:
            raise UnmodelledError(f"the bench has no register to write at {address:#010x}")
        if alias := address & ~3 ^ register:
            old = self.read(register)
            value = {_XOR: old ^ value, _SET: old | value, _CLEAR: old & ~value}[alias]
        self.writers[register](value)


class Pointer:
    """`machine.mem32` and its kin, or a viper pointer to registers. A word is read as signed."""

    def __init__(self, memory: Memory, address: int, size: int, stride: int) -> None:
        self._memory, self.address, self._size, self._stride = memory, address, size, stride
        # The short way to a whole register, which is what the drivers mostly want.
        self._readers, self._writers = (memory.readers, memory.writers) if size == 4 else ({}, {})

    def __getitem__(self, index: int) -> int:
        address = self.address + self._stride * index
        reader = self._readers.get(address)
        return signed(reader() if reader else self._memory.read(address & WORD, self._size))

    def __setitem__(self, index: int, value: int) -> None:
        if self._memory.cpu.is_unwinding:
            raise GreenletExit
        address = self.address + self._stride * index
        if writer := self._writers.get(address):
            writer(value & WORD)
        else:
            self._memory.write(address & WORD, value, self._size)


def _register_at(address: int) -> int:
    return address & ~3 & ~(_ALIAS if address < _SIO else 0)


def _check_alignment(address: int, size: int) -> None:
    if address % size:
        raise UnmodelledError(f"a Pico locks up at a {size}-byte access to {address:#010x}")
