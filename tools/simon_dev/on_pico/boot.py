"""Runs on each subject: an edge on GP27 starts a garbage collection, and leaves the heap's use
in the watchdog's first scratch register."""

import gc

import machine


def _collect(_pin: machine.Pin) -> None:
    gc.collect()
    machine.mem32[0x4005800C] = gc.mem_alloc()


machine.Pin(27, machine.Pin.IN, machine.Pin.PULL_DOWN).irq(_collect, machine.Pin.IRQ_RISING)
