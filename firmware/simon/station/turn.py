"""The one owner of a turn: whose buttons count, how they echo, and the deadlines for them."""

import gc

from micropython import const

from simon.console.layout import BOTH, COLORS, mask
from simon.console.monitor import declare
from simon.console.panel import BOTH_LIGHTS, NO_LIGHT, OWN_LIGHT
from simon.drivers import clock
from simon.drivers.clock import MS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import overload

    from simon.console.panel import Panel
    from simon.console.presses import Press, Presses

_BEFORE_PLAYBACK_MS = const(800)
# A game that takes longer than this to ask for a press was busy with something of its own.
_PROMPT_MS = const(250)
_ABANDONED_MS = const(45_000)


class Abandoned(Exception):
    """Nobody has pressed anything for a long time, in a battle that would go on by itself."""


class Turn:
    def __init__(self, presses: "Presses", panel: "Panel") -> None:
        self._presses = presses
        self._panel = panel
        self._collected_for = 0  # the time of a press
        self.new_game()

    def new_game(self) -> None:
        self.people = mask(BOTH)  # the buttons that count in a turn: not those of a droid's pad
        self.is_mirrored = False
        self.due = 0  # the light that the latest miss should have pressed
        self.new_battle()

    def new_battle(self) -> None:
        self._ready_at = self._decided_at = clock.now()
        self._last_press: "Press | None" = None
        self._watched_since: "int | None" = None

    # Whose buttons count.

    def mirror_presses(self) -> None:
        """From now on, each press lights on both pads."""
        self.is_mirrored = True

    def give_turn(self, pad: int) -> None:
        """Say whose turn it is, so that a droid keeps still in its rival's. BOTH ends that."""
        declare("whose turn", pad)

    def open(self, buttons: int, mirrored: bool = False) -> None:
        """Give these buttons the turn."""
        style = BOTH_LIGHTS if mirrored or self.is_mirrored else OWN_LIGHT
        style = NO_LIGHT if self._panel.is_dark else style
        declare("turn", (buttons, style))
        # Both pads are queued, since a turn may pass between two presses that are already made.
        self._presses.listen(self.people)
        self._panel.echo(buttons & self.people, style)

    def close(self) -> None:
        """Presses do nothing from now on, and those not yet taken are forgotten."""
        declare("turn")
        self._panel.echo(0)
        self._presses.listen(0)

    def listen_for_taps(self, buttons: int, mirrored: bool = False) -> None:
        """Forget earlier presses, and have these buttons echo, with lights even in the Force."""
        self.close()
        self.widen_taps(buttons, mirrored)

    def widen_taps(self, buttons: int, mirrored: bool = False) -> None:
        """The same, but a tap that is under way still counts."""
        self._presses.listen(buttons)
        self._panel.echo(buttons, BOTH_LIGHTS if mirrored else OWN_LIGHT)
        declare("taps", buttons)

    # Taking presses.

    def take_tap(self) -> "Press | None":
        """The next press that has been let go, and was no part of a chord."""
        press = self._presses.take_tap()
        if press:
            self._ready_at = self._presses.held_until(press)
        elif self._presses.pressed_at != self._collected_for and self._presses.held():
            self._collected_for = self._presses.pressed_at
            gc.collect()  # while the button is down, or one might delay the answer to it
        return press

    if TYPE_CHECKING:  # tells a builder's editor that a wait with no limit never gives None

        @overload
        async def next_press(self, pad: int = BOTH, *, colors: Sequence[int] = COLORS) -> Press: ...
        @overload
        async def next_press(
            self,
            pad: int = BOTH,
            within_ms: float | None = None,
            by: float | None = None,
            colors: Sequence[int] = COLORS,
        ) -> Press | None: ...

    async def next_press(
        self,
        pad: int = BOTH,
        within_ms: "float | None" = None,
        by: "float | None" = None,
        colors: "Sequence[int]" = COLORS,
    ) -> "Press | None":
        """The pad's next press of those colors, or None if none comes `within_ms` or `by` then."""
        buttons = sum(mask(pad, color) for color in set(colors))
        if within_ms is not None:
            by = clock.now() + round(within_ms * MS)
        self.open(buttons)
        declare("press", (pad, colors, by is not None))
        return await self.take(buttons, None if by is None else round(by))

    async def take(self, buttons: int, by: "int | None") -> "Press | None":
        while True:
            limit = self._check_not_abandoned()
            if limit is None or (by is not None and by <= limit):
                limit = by
            press = self._last_press = await self._presses.take(buttons, limit)
            if press or limit == by:
                break
        declare("taken", press)
        if press is None:
            self._ready_at = self._decided_at = by or 0
            return None
        self._decided_at = press.at
        if press.at >= self._ready_at:
            self._ready_at = press.at
            self._presses.echo_late(press)
        return press

    # Deadlines.

    def count_from(self, time: int) -> None:
        """Something that the players had to wait for ended then."""
        self._ready_at = time

    def deadline(self, ms: int) -> int:
        """For a press that has so long, from the previous one or the start of the turn."""
        now = clock.now()
        if now > self._ready_at + _PROMPT_MS * MS:
            self._ready_at = now
        return self._ready_at + ms * MS

    def note_decided(self, time: float) -> None:
        """Where no timed press ends the battle: "Try again?" comes 5 s after this."""
        self._decided_at = round(time)

    def after_decision(self, ms: int) -> int:
        """The time so long after the latest press or missed deadline."""
        return self._decided_at + ms * MS

    def forget_press(self) -> None:
        """The next playback need not wait for the last press to be let go."""
        self._last_press = None

    async def pause_before_playback(self) -> None:
        """800 ms from the end of the last press or word."""
        self._check_not_abandoned()
        press, self._last_press = self._last_press, None
        if press:
            while press.released_at is None:
                await self._presses.changed.wait()
            self._ready_at = max(self._ready_at, press.released_at)
        gc.collect()  # takes over 10 ms: better here than in the middle of a signal
        await clock.sleep_until(self._ready_at + _BEFORE_PLAYBACK_MS * MS)

    def end_if_abandoned(self) -> None:
        """From now to the battle's end, waiting for a press or a playback may raise Abandoned."""
        if self._watched_since is None:
            self._watched_since = clock.now()

    def _check_not_abandoned(self) -> "int | None":
        """Returns when it will be, if ever."""
        if self._watched_since is None:
            return None
        abandoned_at = max(self._watched_since, self._presses.pressed_at) + _ABANDONED_MS * MS
        if clock.now() >= abandoned_at:
            self._watched_since = None
            raise Abandoned
        return abandoned_at
