"""The tasks and the loop of MicroPython's `asyncio`.

CPython's differs just where firmware depends on it. In MicroPython a failed task that nobody
awaits is reported on its next turn, the exception handler can end the loop, a task cannot cancel
itself, and cancelling a task that awaits another cancels that other instead.
"""

import heapq
import itertools
import types
from collections.abc import Awaitable, Callable, Generator
from typing import Any

from simon_tools.sim.bench.errors import SpinningError, UnmodelledError
from simon_tools.sim.bench.modules.system import CONSOLE, print_exception
from simon_tools.sim.bench.processor import NEVER, Processor

_MOST_STEPS_IN_AN_INSTANT = 10_000

Handler = Callable[["Loop", dict[str, Any]], None]


class CancelledError(BaseException):
    pass


@types.coroutine
def suspend() -> Generator[None, None, None]:
    yield


def _print_failure(loop: "Loop", context: dict[str, Any]) -> None:
    CONSOLE.write(context["message"] + "\n")
    print_exception(loop.cpu, context["exception"])


class Task:
    def __init__(self, loop: "Loop", coro: Any) -> None:
        self._loop = loop
        self.coro = coro
        self.turn: int | None = None  # its live entry in the loop's queue
        self.due_us = 0
        self.awaiting: Task | None = None
        self.waiting_in: list[Task] = []
        self.to_throw: BaseException | None = None
        self.outcome: BaseException | None = None  # StopIteration holds what it returned
        self.is_noticed = False  # its outcome has been taken
        self.on_done: list[Callable[[Task], None]] = []

    def __await__(self) -> Generator[None, None, Any]:
        if self.outcome is None:
            waiter = self._loop.current_task()
            waiter.awaiting = self
            self.on_done.append(lambda _task: self._loop.schedule(waiter))
            yield
        return self.take_result()

    __iter__ = __await__

    def done(self) -> bool:
        return self.outcome is not None

    def cancel(self) -> bool:
        if self.done():
            return False
        loop = self._loop
        if self is loop.current:
            raise RuntimeError("can't cancel self")
        task = self
        while task.awaiting:
            task = task.awaiting
        if task.turn is None or task.due_us > loop.cpu.now_us:
            loop.schedule(task)
        task.to_throw = CancelledError()
        return True

    def take_result(self) -> Any:
        assert self.outcome is not None
        self.is_noticed = True
        if isinstance(self.outcome, StopIteration):
            return self.outcome.value
        raise self.outcome


class Loop:
    def __init__(self, cpu: Processor) -> None:
        self.cpu = cpu
        self.current: Task | None = None
        self._queue: list[tuple[int, int, Task]] = []
        self._turns = itertools.count()
        self._polled: dict[Task, bytearray] = {}
        self._handler: Handler = _print_failure
        self._stepped_at_us = self._steps = 0  # how often tasks have run in that instant
        # Dropped tasks too: CPython would run their `finally` blocks, which MicroPython never does.
        self._unfinished: dict[Task, None] = {}

    def create_task(self, coro: Any) -> Task:
        if not hasattr(coro, "send"):
            raise TypeError("coroutine expected")
        task = Task(self, coro)
        self._unfinished[task] = None
        self.schedule(task)
        return task

    def run_until_complete(self, awaitable: Any) -> Any:
        main = self.as_task(awaitable)
        while main.outcome is None:
            task = self._next_task()
            if task.outcome is None:
                self._step(task, task is main)
            elif not task.is_noticed:
                self.current = task
                failure = {"exception": task.outcome, "future": task}
                self._handler(self, {"message": "Task exception wasn't retrieved", **failure})
        self.current = None
        return main.take_result()

    def set_exception_handler(self, handler: Handler | None) -> None:
        self._handler = handler or _print_failure

    # The rest is for the other parts of `asyncio`, and for the bench.

    def current_task(self) -> Task:
        if self.current is None:
            raise RuntimeError("no running event loop")
        return self.current

    def as_task(self, awaitable: Any) -> Task:
        return awaitable if isinstance(awaitable, Task) else self.create_task(awaitable)

    def schedule(self, task: Task, due_us: int = 0) -> None:
        """End whatever the task was waiting for."""
        if task in task.waiting_in:
            task.waiting_in.remove(task)
        self._polled.pop(task, None)
        task.awaiting = None
        task.turn, task.due_us = next(self._turns), due_us or self.cpu.now_us
        heapq.heappush(self._queue, (task.due_us, task.turn, task))

    def wait_in(self, waiters: list[Task]) -> Awaitable[None]:
        task = self.current_task()
        task.waiting_in = waiters
        waiters.append(task)
        return suspend()

    def poll(self, arrived: bytearray) -> Awaitable[None]:
        """Until an interrupt puts something there. It is looked at between tasks, and on waking."""
        for each in self._polled.values():
            if each is arrived:
                raise UnmodelledError("two tasks wait on one flag or stream: a Pico forgets one")
        self._polled[self.current_task()] = arrived
        return suspend()

    def drop_tasks(self) -> "Loop":
        self._queue.clear()
        self._polled.clear()
        return self

    def shut_down(self) -> None:
        """Unwind every task now, while the bench ignores what they do, and not at a collection."""
        while self._unfinished:
            self.current, _ = self._unfinished.popitem()
            # A `finally` block may fail, or await and so refuse to close at the first asking.
            for _ in range(3):
                try:
                    self.current.coro.close()
                    break
                except BaseException:
                    continue

    def _step(self, task: Task, is_main: bool) -> None:
        self.current = task
        error, task.to_throw = task.to_throw, None
        try:
            if error is None:
                task.coro.send(None)
            else:
                task.coro.throw(error)
        except (CancelledError, Exception) as outcome:
            task.outcome = outcome
            del self._unfinished[task]
            task.is_noticed = is_main or bool(task.on_done)
            for callback in task.on_done[:]:
                callback(task)
            if task.is_noticed:
                return
            if isinstance(outcome, (StopIteration, CancelledError)):
                outcome.__traceback__ = None  # or this frame would hold the task in a cycle
            else:
                self.schedule(task)  # the tasks that are ready before it may still await it

    def _next_task(self) -> Task:
        queue, cpu = self._queue, self.cpu
        while True:
            if any(self._polled.values()):
                for task in [task for task, arrived in self._polled.items() if arrived]:
                    self.schedule(task)
            while queue and queue[0][2].turn != queue[0][1]:
                heapq.heappop(queue)
            if queue and queue[0][0] <= cpu.now_us:
                self._steps = self._steps + 1 if self._stepped_at_us == cpu.now_us else 1
                self._stepped_at_us = cpu.now_us
                if self._steps > _MOST_STEPS_IN_AN_INSTANT:
                    raise SpinningError
                task = heapq.heappop(queue)[2]
                task.turn = None
                return task
            self.current = None
            cpu.wait_for_interrupt(queue[0][0] if queue else NEVER)
