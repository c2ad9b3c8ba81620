"""The place where a DFPlayer may be fitted, as a `Voice`.

The chip's driver takes 15 KB of RAM, so it is loaded only once something answers on the wires.
"""

import asyncio

from micropython import const

from simon.drivers import clock
from simon.drivers.clock import MS
from simon.drivers.voices import cancel
from simon.drivers.voices.dfplayer_port import FASTEST_BOOT_MS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from simon.drivers.voices import Voice
    from simon.drivers.voices.dfplayer_port import Port

_LOOK_EVERY_MS = const(400)
_LOOKS = const(20)  # for far longer than the slowest chip takes to start
_ASK_STATUS = const(b"\x7e\xff\x06\x42\x00\x00\x00\xfe\xb9\xef")


class Socket:
    def __init__(self, port: "Port", silent_track: int) -> None:
        self._port = port
        self._silent_track = silent_track
        self._chip: "Voice | None" = None
        self._search: "asyncio.Task[None] | None" = None
        self._is_worth_waiting_for = True
        self._volume = 1

    @property
    def is_ready(self) -> bool:
        return self._chip.is_ready if self._chip else False

    @property
    def is_starting(self) -> bool:
        return self._is_worth_waiting_for and (not self._chip or self._chip.is_starting)

    def on(self) -> None:
        if self._chip:
            self._is_worth_waiting_for = True
            self._chip.on()
        else:
            self._port.open()
            self._search = asyncio.create_task(self._look_for_chip())

    def off(self) -> None:
        if self._chip:
            self._chip.off()
        else:
            cancel(self._search)
            self._port.close()

    def set_volume(self, step: int) -> None:
        self._volume = step
        if self._chip:
            self._chip.set_volume(step)

    async def speak(
        self, track: int, words: str, on_begin: "Callable[[int], None]"
    ) -> "int | None":
        return await self._chip.speak(track, words, on_begin) if self._chip else None

    def hush(self) -> None:
        if self._chip:
            self._chip.hush()

    async def _look_for_chip(self) -> None:
        await clock.sleep_until(self._port.powered_at + FASTEST_BOOT_MS * MS)
        for _ in range(_LOOKS):
            if self._port.is_connected():
                await self._start_driver()
                return
            self._is_worth_waiting_for = False
            self._port.write(_ASK_STATUS)  # for a chip whose BUSY is too weak to show
            await asyncio.sleep_ms(_LOOK_EVERY_MS)
        self._port.close()  # until the toy next wakes

    async def _start_driver(self) -> None:
        # In parts: all at once takes over 100 ms, and the built-in voice would stutter.
        for part in ("frames", "link", "clips", "card"):
            __import__("simon.drivers.voices.dfplayer_" + part)
            await asyncio.sleep_ms(1)
        from simon.drivers.voices.dfplayer import DFPlayer

        self._chip = DFPlayer(self._port, self._silent_track)
        self._chip.set_volume(self._volume)
        self._chip.on()
