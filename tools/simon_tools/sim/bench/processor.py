"""The bench's clock and CPU. Firmware code takes no time, and waiting jumps the clock.

The firmware runs in a greenlet, not a thread, so `main.py` can block as it does on a Pico while
its caller steps the clock in straight-line code.
"""

import heapq
import itertools
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from greenlet import GreenletExit, getcurrent, greenlet

from simon_tools.sim.bench.errors import CtrlC, UnmodelledError
from simon_tools.sim.bench.model import Model
from simon_tools.sim.pico import Pico

NEVER = 2**62
_MOST_SCHEDULED = 8

Handler = Callable[[Any], object]


class Processor(Pico):
    LAG_MS = 0
    now_us = 0  # not a property, since nothing on the bench is read more often

    def __init__(self, model: Model, uptime_at_boot_us: int) -> None:
        super().__init__()
        # What a test sets up around the microcontroller. A reset changes none of it.
        self.model = model
        self.uptime_at_boot_us = uptime_at_boot_us  # to bring a wrap of the ticks near
        self.supply_mv = 4700
        self.has_usb_host = False
        self.driven: dict[int, bool | None] = {}

        self.crashes: list[BaseException] = []  # those that the firmware outlived
        self.is_asleep = False
        self._irqs_enabled = True
        self.in_interrupt = False
        self.takes_ctrl_c = True
        self.is_unwinding = False  # the run has ended: code that would show gets a GreenletExit
        # The DMA works out what it has done only when someone could notice.
        self.catch_up: Callable[[], None] | None = None
        # Peripherals whose registers have changed. They report once the firmware has finished.
        self.unsettled: list[Callable[[], None]] = []
        self.handlers: dict[object, tuple[Handler, bool]] = {}  # by source, and whether hard
        self._program: greenlet | None = None
        self._calls: list[tuple[int, int, Callable[[], None]]] = []
        self._order = itertools.count()
        self._pending_irqs: list[object] = []
        self._scheduled: list[tuple[Handler, object]] = []
        self._in_scheduled = False
        self._gathering_irqs = False
        self._paused = False
        self._resume_at = NEVER
        self._stalled_until = 0
        self._interrupt_resumes = False
        self._ctrl_c = False

    @property
    def is_running(self) -> bool:
        """False without power, and at the REPL."""
        return self._program is not None and not self._program.dead

    @property
    def can_wait(self) -> bool:
        """Whether the code that is running is the program's own, and no interrupt handler."""
        return not self.in_interrupt and getcurrent() is self._program

    def call_at(self, us: int, callback: Callable[[], None]) -> None:
        heapq.heappush(self._calls, (us, next(self._order), callback))

    def pause(self) -> None:
        self._paused = True

    def next_event_us(self) -> int:
        due = self._resume_at if self._resume_at > self._stalled_until else self._stalled_until
        return self._calls[0][0] if self._calls and self._calls[0][0] < due else due

    def run_until(self, us: int) -> None:
        self._paused = False
        self.settle()
        while not self._paused:
            due = self.next_event_us()
            if due > self.now_us:
                if us > self.now_us:
                    self.now_us = due if due < us else us
                if self.catch_up:
                    self.catch_up()
                if due > us:
                    self.settle()
                    return
            if self._calls and self._calls[0][0] <= self.now_us:
                self._make_due_calls()
            elif self._program is not None:
                self._resume_at = NEVER
                self._program.parent = getcurrent()
                self._program.switch()
            if self.unsettled:
                self.settle()

    def stall(self, ms: float = 15) -> None:
        """Hold up every task while interrupts still fire, as a garbage collection does."""
        self._stalled_until = self.now_us + round(ms * 1000)

    def type_ctrl_c(self) -> None:
        if self.is_running and self.takes_ctrl_c:
            self._ctrl_c = True
            self._resume_at = self.now_us

    # The rest is for the models of the peripherals and of MicroPython's modules.

    def set_handler(self, source: object, handler: Handler | None, is_hard: bool) -> None:
        self.handlers.pop(source, None)
        if source in self._pending_irqs:
            self._pending_irqs.remove(source)
        if handler:
            self.handlers[source] = handler, is_hard

    def request_irq(self, source: object) -> None:
        if source in self.handlers and source not in self._pending_irqs:
            self._pending_irqs.append(source)
            self._serve_irqs()

    def disable_irq(self) -> int:
        state, self._irqs_enabled = int(not self._irqs_enabled), False
        return state

    def enable_irq(self, state: int) -> None:
        self._irqs_enabled = not state
        if self._pending_irqs:
            self._serve_irqs()

    def schedule(self, callback: Handler, argument: object) -> None:
        """A soft interrupt: it runs once the firmware waits, or at once at the REPL."""
        if len(self._scheduled) == _MOST_SCHEDULED:
            raise RuntimeError("schedule queue full")
        self._scheduled.append((callback, argument))
        if not self.is_running:
            self.call_at(self.now_us, self._run_scheduled)
        elif not self._in_scheduled:
            self._resume_at = self.now_us

    def settle(self) -> None:
        while self.unsettled:
            self.unsettled.pop(0)()

    def wake(self) -> None:
        """End a wait for an interrupt."""
        if self._interrupt_resumes and self._program:  # a greenlet is true while it runs
            self._resume_at = self.now_us

    def wait_for_interrupt(self, until_us: int, ends_early: bool = True) -> None:
        program = getcurrent()
        if self.is_unwinding:
            raise GreenletExit
        if self.in_interrupt or program is not self._program:
            raise UnmodelledError("on the bench an interrupt handler cannot wait")
        while True:
            has_soft_work = self._scheduled and not self._in_scheduled
            self._resume_at = self.now_us if has_soft_work else until_us
            self._interrupt_resumes = ends_early
            assert program.parent is not None
            program.parent.switch()
            if self._scheduled and not self._in_scheduled:
                self._run_scheduled()
            if self._ctrl_c:
                self._ctrl_c = False
                raise CtrlC
            if ends_early or self.now_us >= until_us:
                return

    def block(self, us: int) -> None:
        if us > 0:
            self.wait_for_interrupt(self.now_us + us, ends_early=False)

    def _start(self, program: Callable[[], object]) -> None:
        self._program = greenlet(program)
        self._resume_at = self.now_us

    def stop(self, end_tasks: Callable[[], None]) -> None:
        program, self._program = self._program, None
        self.is_unwinding = True
        try:
            if program:
                program.parent = getcurrent()
                with suppress(Exception):
                    program.throw()
            end_tasks()
        finally:
            self.is_unwinding = False
        self._resume_at = NEVER
        self._ctrl_c = self.is_asleep = False
        self.handlers.clear()
        self._pending_irqs.clear()
        self._scheduled.clear()
        self._irqs_enabled = self.takes_ctrl_c = True

    def _serve_irqs(self) -> None:
        if self._gathering_irqs or self.in_interrupt:
            return
        while self._pending_irqs and self._irqs_enabled:
            source = self._pending_irqs.pop(0)
            handler, is_hard = self.handlers[source]
            self.in_interrupt = True
            try:
                if is_hard:
                    handler(source)
                elif len(self._scheduled) < _MOST_SCHEDULED:  # or it is lost
                    self.schedule(handler, source)
            except Exception as error:  # MicroPython prints it, and switches the handler off
                self.set_handler(source, None, is_hard)
                self.crashes.append(error)
            finally:
                self.in_interrupt = False
            self.settle()
            self.wake()

    def _run_scheduled(self) -> None:
        self._in_scheduled = True
        try:
            while self._scheduled:
                callback, argument = self._scheduled.pop(0)
                try:
                    callback(argument)
                except Exception as error:
                    self.crashes.append(error)  # MicroPython prints it and goes on
        finally:
            self._in_scheduled = False

    def _make_due_calls(self) -> None:
        """Every pin that they drive has changed before the first interrupt handler runs."""
        calls = self._calls
        self._gathering_irqs = True
        try:
            while calls and calls[0][0] <= self.now_us and not self._paused:
                heapq.heappop(calls)[2]()
        finally:
            self._gathering_irqs = False
        if self._pending_irqs:
            self._serve_irqs()
