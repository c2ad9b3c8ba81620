"""The one owner of a turn's deadlines: what each is counted from, and whether a press met it."""

import gc

from micropython import const

from simon.drivers import clock
from simon.drivers.clock import MS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from simon.console.presses import Press, Presses

_BEFORE_PLAYBACK_MS = const(800)
# A game that takes longer than this to ask for a press was busy with something of its own.
_PROMPT_MS = const(250)
_ABANDONED_MS = const(45_000)


class Abandoned(Exception):
    """Nobody has pressed anything for a long time, in a battle that would go on by itself."""


class Turn:
    def __init__(self, presses: "Presses", news: clock.Bell) -> None:
        self._presses = presses
        self._news = news
        self.reset()

    def reset(self) -> None:
        self._ready_at = self._decided_at = clock.now()
        self._last_press: "Press | None" = None
        self._watched_since: "int | None" = None

    def end_if_abandoned(self) -> None:
        """From now to the battle's end, waiting for a press or a playback may raise Abandoned."""
        if self._watched_since is None:
            self._watched_since = clock.now()

    def count_from(self, time: int) -> None:
        """Something that the players had to wait for ended then."""
        self._ready_at = time

    def decide(self, time: int) -> None:
        self._decided_at = time

    def after_decision(self, ms: int) -> int:
        """The time so long after the latest press or missed deadline."""
        return self._decided_at + ms * MS

    def deadline(self, ms: int) -> int:
        """For a press that has so long, from the previous one or the start of the turn."""
        now = clock.now()
        if now > self._ready_at + _PROMPT_MS * MS:
            self._ready_at = now
        return self._ready_at + ms * MS

    async def next_press(self, buttons: int, by: "int | None") -> "Press | None":
        while True:
            limit = self._check_not_abandoned()
            if limit is None or (by is not None and by <= limit):
                limit = by
            press = self._last_press = await self._presses.take(buttons, limit)
            if press or limit == by:
                break
        if press is None:
            self._ready_at = self._decided_at = by or 0
            return None
        self._decided_at = press.at
        if press.at >= self._ready_at:
            self._ready_at = press.at
            self._presses.echo_late(press)
        return press

    def forget_press(self) -> None:
        """The next playback need not wait for the last press to be let go."""
        self._last_press = None

    async def pause_before_playback(self) -> None:
        """800 ms from the end of the last press or word."""
        self._check_not_abandoned()
        press, self._last_press = self._last_press, None
        if press:
            while press.released_at is None:
                await self._news.wait()
            self._ready_at = max(self._ready_at, press.released_at)
        gc.collect()  # takes over 10 ms: better here than in the middle of a signal
        await clock.sleep_until(self._ready_at + _BEFORE_PLAYBACK_MS * MS)

    def _check_not_abandoned(self) -> "int | None":
        """Returns when it will be, if ever."""
        if self._watched_since is None:
            return None
        abandoned_at = max(self._watched_since, self._presses.pressed_at) + _ABANDONED_MS * MS
        if clock.now() >= abandoned_at:
            self._watched_since = None
            raise Abandoned
        return abandoned_at
