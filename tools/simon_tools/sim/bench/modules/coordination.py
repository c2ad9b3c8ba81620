"""The rest of MicroPython's `asyncio`: sleeping, timeouts, `gather`, events, locks and streams."""

from collections.abc import Callable, Generator
from functools import partial
from typing import Any

from simon_tools.sim.bench.errors import UnmodelledError
from simon_tools.sim.bench.modules.scheduler import CancelledError, Loop, Task, suspend
from simon_tools.sim.bench.modules.ticks import ticks_add


class TimeoutError(Exception):
    pass


class _Sleep:
    """It can be awaited, but is no coroutine: MicroPython cannot make a task of a sleep."""

    def __init__(self, loop: Loop, ms: int) -> None:
        self._loop = loop
        self._due_us = loop.cpu.now_us + ticks_add(0, ms if ms > 0 else 0) * 1000

    def __await__(self) -> Generator[None, None, None]:
        self._loop.schedule(self._loop.current_task(), self._due_us)
        yield

    __iter__ = __await__


class Event:
    loop: Loop

    def __init__(self) -> None:
        self._is_set = False
        self._waiters: list[Task] = []

    def is_set(self) -> bool:
        return self._is_set

    def set(self) -> None:
        if self.loop.cpu.in_interrupt:
            raise UnmodelledError("an interrupt sets an Event: on a Pico, use a ThreadSafeFlag")
        self._is_set = True
        while self._waiters:
            self.loop.schedule(self._waiters[0])

    def clear(self) -> None:
        self._is_set = False

    async def wait(self) -> bool:
        if not self._is_set:
            await self.loop.wait_in(self._waiters)
        return True


class ThreadSafeFlag:
    loop: Loop

    def __init__(self) -> None:
        self._raised = bytearray()

    def set(self) -> None:
        self._raised[:] = b"1"

    def clear(self) -> None:
        self._raised.clear()

    async def wait(self) -> None:
        if not self._raised:
            await self.loop.poll(self._raised)
        self._raised.clear()


class Lock:
    loop: Loop

    def __init__(self) -> None:
        self._is_held = False
        self._heir: Task | None = None  # has been promised the lock, and has not run yet
        self._waiters: list[Task] = []

    def locked(self) -> bool:
        return self._is_held

    async def acquire(self) -> bool:
        if self._is_held or self._heir:
            try:
                await self.loop.wait_in(self._waiters)
            except CancelledError:
                if self._heir is self.loop.current:
                    self._pass_on()
                raise
        self._is_held, self._heir = True, None
        return True

    def release(self) -> None:
        if not self._is_held:
            raise RuntimeError("Lock not acquired")
        self._is_held = False
        self._pass_on()

    async def __aenter__(self) -> bool:
        return await self.acquire()

    async def __aexit__(self, *_error: object) -> None:
        self.release()

    def _pass_on(self) -> None:
        self._heir = self._waiters[0] if self._waiters else None
        if self._heir:
            self.loop.schedule(self._heir)


class StreamReader:
    """Of a UART."""

    loop: Loop

    def __init__(self, uart: Any) -> None:
        self._uart = uart

    async def read(self, count: int) -> Any:
        while True:
            await self.loop.poll(self._uart.received)
            if data := self._uart.read(count):
                return data


async def _wait_for(
    loop: Loop, sleep: Callable[[Any], _Sleep], awaitable: Any, timeout: Any
) -> Any:
    """A go-between awaits the task, so that the turns fall as they do in MicroPython."""
    task, waiter = loop.as_task(awaitable), loop.current_task()
    if timeout is None:
        return await task
    is_waiting, has_ended = True, False

    async def watch() -> None:
        nonlocal has_ended
        try:  # noqa: SIM105
            await task
        except (CancelledError, Exception):
            pass  # the waiter takes it from the task
        if is_waiting and waiter.to_throw is None:
            has_ended = True
            if waiter.due_us > loop.cpu.now_us:
                loop.schedule(waiter)

    watcher = loop.create_task(watch())
    try:
        await sleep(timeout)
    except CancelledError:
        watcher.cancel()
        raise
    finally:
        is_waiting = False
    if has_ended:
        return task.take_result()
    watcher.cancel()
    await watcher
    raise TimeoutError


async def _gather(loop: Loop, *awaitables: Any, return_exceptions: bool = False) -> list[Any]:
    tasks, waiter = [loop.as_task(each) for each in awaitables], loop.current_task()
    if any(task.on_done and not task.done() for task in tasks):
        raise RuntimeError("can't gather")

    def is_fatal(task: Task) -> bool:
        return task.done() and not return_exceptions and not isinstance(task.outcome, StopIteration)

    running = [task for task in tasks if not task.done()]
    failures = [task for task in tasks if is_fatal(task)]

    def on_done(task: Task) -> None:
        running.remove(task)
        if is_fatal(task):
            failures.append(task)
        if waiter.turn is None and (failures or not running):
            loop.schedule(waiter)

    if running and not failures:
        for task in running:
            task.on_done.append(on_done)
        try:
            await suspend()
        except CancelledError:
            for task in running:
                task.cancel()
            raise
        finally:
            for task in running:
                task.on_done.remove(on_done)
    if failures:
        failures[0].take_result()
    return [
        task.outcome.value if isinstance(task.outcome, StopIteration) else task.outcome
        for task in tasks
    ]


def asyncio(loop: Loop) -> dict[str, Any]:
    def sleep(seconds: float) -> _Sleep:
        return _Sleep(loop, int(seconds * 1000))

    sleep_ms, kinds = partial(_Sleep, loop), (Event, Lock, StreamReader, ThreadSafeFlag)
    return {
        **{kind.__name__: type(kind.__name__, (kind,), {"loop": loop}) for kind in kinds},
        "CancelledError": CancelledError,
        "Loop": loop,
        "Task": Task,
        "TimeoutError": TimeoutError,
        "create_task": loop.create_task,
        "current_task": loop.current_task,
        "gather": partial(_gather, loop),
        "get_event_loop": lambda: loop,
        "new_event_loop": loop.drop_tasks,
        "run": lambda coro: loop.run_until_complete(loop.create_task(coro)),
        "sleep": sleep,
        "sleep_ms": sleep_ms,
        "wait_for": partial(_wait_for, loop, sleep),
        "wait_for_ms": partial(_wait_for, loop, sleep_ms),
    }
