"""A ring of samples in RAM, which one DMA channel plays at a timer's pace, with no interrupt.

The channel is given the length of the whole sound, so it stops by itself. Until then its user
keeps the ring filled; a part that is not refilled in time is played again.
"""

import time

import machine
import micropython
import rp2
import uctypes
from micropython import const

from simon.drivers import registers

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from simon.drivers.viper import ptr16

SAMPLES = const(2048)  # 128 ms at 16 kHz, and a collection takes 20
_ADDRESS_BITS = const(12)
_BYTES = const(1 << _ADDRESS_BITS)
_FADE_BITS = const(7)
_FADE = const(1 << _FADE_BITS)  # samples
_LONGEST_FADE_MS = const(21)  # at the lowest rate
_HALFWORDS = const(1)
_TIMER_0 = const(0x3B)


def _aligned_space() -> "tuple[bytearray, int]":
    """A ring must be aligned to its size. Trying again costs less heap than twice the size."""
    tried = []  # held, so that each try lies elsewhere
    for slack in (512,) * 8 + (_BYTES,):
        space = bytearray(_BYTES + slack)
        offset = -uctypes.addressof(space) % _BYTES
        if offset <= slack:
            break
        tried.append(space)
    return space, uctypes.addressof(space) + offset


@micropython.viper
def _fade(address: int, start: int) -> object:
    ring = ptr16(address)
    for done in range(_FADE):
        at = start + done & SAMPLES - 1
        ring[at] = ring[at] * (_FADE - 1 - done) >> _FADE_BITS


class Ring:
    def __init__(self) -> None:
        """The channel's write address is left to its owner."""
        self._space, self.address = _aligned_space()
        dma: "Any" = rp2.DMA()  # the stubs lack its attributes
        self._dma = dma
        self.channel_address = registers.DMA + 64 * self._dma.channel
        self._control = self._dma.pack_ctrl(
            size=_HALFWORDS, inc_write=False, ring_size=_ADDRESS_BITS, treq_sel=_TIMER_0
        )
        self._dma.read = self.address
        self._is_fading = False

    def play(self, count: int, cycles_each: int) -> None:
        """Play so many samples, from the start of the ring."""
        machine.mem32[registers.DMA_TIMER_0] = 1 << 16 | cycles_each
        self._is_fading = False
        self._dma.config(read=self.address, count=count, ctrl=self._control, trigger=True)

    def left(self) -> int:
        """How many samples are yet to play."""
        return int(self._dma.count) if self._dma.active() else 0

    def fade_out(self) -> None:
        """Bring the level down to zero and stop, with no further help. A sudden drop clicks."""
        if self._is_fading:
            return
        self._is_fading = True
        was_playing = self.left()
        self._dma.ctrl = self._control & ~1  # an RP2350 must be disabled first: erratum E5
        self._dma.active(False)
        at = (self._dma.read - self.address) >> 1
        if was_playing or machine.mem16[self.address + 2 * ((at - 1) % SAMPLES)]:
            _fade(self.address, at)
            self._dma.config(count=_FADE, ctrl=self._control, trigger=True)

    def stop(self) -> None:
        """Fade out, and wait for that. This needs no event loop."""
        self.fade_out()
        if self.left():
            time.sleep_ms(_LONGEST_FADE_MS)
