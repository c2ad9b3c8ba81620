"""Watches for what applies in every game: leaving it, turning off, stuck buttons and neglect."""

import asyncio

from micropython import const

from simon.console.layout import NABOO, TICK_HZ, TICK_MS, TRADE
from simon.console.panel import STUCK, TICK
from simon.drivers import clock
from simon.drivers.buttons import POWER
from simon.drivers.clock import MS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from simon.console.panel import Panel
    from simon.console.presses import Press, Presses

_POWER_OFF_MS = const(1000)
_CHORD_LEAVE_MS = const(1000)
_CHORD_OFF_MS = const(2000)
_STUCK_MS = const(30_000)
_IDLE_MS = const(180_000)
_BLINK_MS = const(200)

IDLE, OFF, LEAVE = 0, 1, 2


class Holds:
    def __init__(self, presses: "Presses", panel: "Panel") -> None:
        self._presses = presses
        self._panel = panel
        self._blinking = 0
        self._look_again_at = 0

    async def watch(self, power_counts: bool = False) -> int:
        """Keep the presses up to date, until there is an outcome: IDLE, OFF or LEAVE.

        With `power_counts`, a hold of POWER that began before this call turns the toy off too.
        """
        presses = self._presses
        waking = presses.down.get(POWER) if power_counts else None
        chord: "list[Press] | None" = None
        leaving: "int | None" = None  # the pad that has ticked
        while True:
            self._look_again_at = presses.pressed_at + _IDLE_MS * MS
            if clock.now() >= self._look_again_at:
                return IDLE
            for press in list(presses.down.values()):
                if press.button == POWER and (press.is_sure or press is waking):
                    if self._has_lasted([press], _POWER_OFF_MS):
                        return OFF
                elif self._has_lasted([press], _STUCK_MS):
                    self._give_up_on(press)
            chord = self._whole_pad() or chord
            if chord and self._has_lasted(chord, _CHORD_OFF_MS):
                return OFF
            if chord and leaving is None and self._has_lasted(chord, _CHORD_LEAVE_MS):
                leaving = chord[0].pad
                self._tick(chord)
            if leaving is not None and all(press.pad != leaving for press in presses.held):
                return LEAVE
            if chord and any(press not in presses.held for press in chord):
                chord = None  # it was kept only to be judged by its stamps
            await presses.follow(self._look_again_at)

    def _whole_pad(self) -> "list[Press] | None":
        held = self._presses.held
        for pad in (NABOO, TRADE) if len(held) >= 4 else ():
            chord = [press for press in held if press.pad == pad]
            if len(chord) == 4:
                return chord
        return None

    def _has_lasted(self, presses: "list[Press]", ms: int) -> bool:
        """Whether all have been down together for so long. If not, look again when they may."""
        due = max(press.at for press in presses) + ms * MS
        if clock.now() >= due and self._presses.all_held_at(presses, due):
            return True
        if all(press.released_at is None for press in presses):
            self._look_again_at = min(self._look_again_at, due)
        return False

    def _tick(self, chord: "list[Press]") -> None:
        for press in chord:
            self._presses.mute(press)
        asyncio.create_task(self._panel.flash(TICK, 0, TICK_HZ, TICK_MS))

    def _give_up_on(self, press: "Press") -> None:
        self._presses.give_up_on(press, press.at + _STUCK_MS * MS)
        if not self._blinking:
            asyncio.create_task(self._blink())
        self._blinking |= 1 << press.button & 0xFF

    async def _blink(self) -> None:
        while self._blinking:
            lights = self._blinking
            for shown in (0, lights) * 3:
                await self._panel.flash(STUCK, shown, 0, _BLINK_MS)
            self._blinking &= ~lights
