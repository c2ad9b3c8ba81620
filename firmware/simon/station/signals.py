"""The calls for Simon's sequences: playing them, and judging the presses that repeat them.

A sequence is a list of colors. The times are the 1978 Simon's, unless a game sets its own tempo.
"""

import asyncio

from micropython import const

from simon.console.layout import BOTH, TONES_HZ, mask, other
from simon.console.panel import SIGNAL, Blinking
from simon.drivers import clock
from simon.drivers.clock import MS
from simon.station import script
from simon.station.controls import Controls

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from simon.console.console import Console
    from simon.console.line import Line
    from simon.console.presses import Press
    from simon.station.padawan import Padawan

_ADDED_SIGNAL_MS = const(420)


class Signals(Controls):
    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self.set_tempo()
        self._last: "list[int]" = []  # the longest sequence repeated in this battle
        self._longest: "list[int]" = []  # and in all of them
        self._due = 0  # the light that the latest miss should have pressed
        self._padawans: "dict[int, Padawan]" = {}  # by pad

    def set_tempo(
        self, signal_ms: "float | None" = None, gap_ms: float = 50, press_ms: float = 3000
    ) -> None:
        """With no `signal_ms`, signals get shorter as the sequence grows."""
        self._signal_ms = round(signal_ms or 0)
        self._gap_ms, self._press_ms = round(gap_ms), round(press_ms)

    def press_ms(self, pad: int) -> int:
        """How long the pad has for each press."""
        padawan = self._padawan_on(pad)
        return padawan.press_ms(self._press_ms) if padawan else self._press_ms

    def race_length(self, pilot: int, length: int) -> int:
        """How much of a sequence the pilot has to repeat in a race."""
        padawan = self._padawans.get(pilot)
        return padawan.part_of(length) if padawan else length

    def allowance_ms(self, pilot: int) -> int:
        """How much longer than a Jedi the pilot may take for each press, in a test of speed."""
        padawan = self._padawans.get(pilot)
        return padawan.allowance_ms() if padawan else 0

    def note_score(self, points: "Sequence[int]") -> None:
        """By pilot. A battle with a score ends by itself after 45 s with no press."""
        self._turn.end_if_abandoned()
        for pad, padawan in self._padawans.items():
            padawan.note_score(points[other(pad)] - points[pad])

    async def show(self, sequence: "Sequence[int]", pad: int, catch_early: bool = False) -> None:
        """After a pause, play the sequence on a pad, which is listened to from its end.

        With `catch_early`, presses are kept from the first signal on, and none echoes yet.
        """
        await self._pause_before_playback()
        lights = 0 if self._is_dark else mask(pad)
        if self._droid and mask(pad) & mask(self._droid.pad):
            self._droid.see_sequence(sequence)
        if catch_early:
            self._open(0, False)
            await self._play(sequence, pad, lights)
        else:
            await self._play(sequence, pad, lights, lambda: self._open_turn(pad))

    async def call(self, line: "Line", pad: int) -> None:
        """Say a line that opens a pad's turn. The pad may start before it ends."""
        self._open_turn(pad)
        self._cue_droid(pad == BOTH)
        self._narrator.say(line)
        while self._narrator.is_busy():
            press = self._presses.peek(mask(pad))
            if press:
                self._turn.count_from(press.at)
                return
            await self.wait()
        self._turn.count_from(self._narrator.ended_at)

    async def hear(self, sequence: "Sequence[int]", pad: int) -> bool:
        """Whether the pad repeats the sequence, with no press wrong or late."""
        right = await self._count_right(sequence, pad)
        is_repeated = right == len(sequence)
        padawan = self._padawans.get(pad)
        if not is_repeated and padawan and padawan.has_earned_a_hint(right, len(sequence)):
            await self.say(script.FOLLOW_THE_LIGHTS)
            is_repeated = await self._follows_the_lights(sequence, pad)
        while not is_repeated and await self._is_forgiven(pad):
            await self.say(script.FOLLOW_THE_LIGHTS)
            is_repeated = await self._follows_the_lights(sequence, pad)
        if not is_repeated:
            self._turn.forget_press()
            self._stop_listening()
            return False
        self._panel.echo(0)
        self.note_repeated(sequence)
        return True

    async def hear_new_signal(self, pilot: int) -> "int | None":
        """The color that the pilot presses, or None if late. The turn passes on the press."""
        self._open_turn(pilot)
        if self._droid and self._droid.pad == pilot:
            self._droid.remember(())
        press = await self._press_in_time(pilot)
        while press is None and await self._is_forgiven(pilot):
            await self.call(script.YOUR_FIRE[pilot], pilot)
            press = await self._press_in_time(pilot)
        if press is None:
            self._stop_listening()
            return None
        self._open_turn(other(pilot))
        lights = mask(BOTH if self._is_mirrored else pilot, press.color)
        self._panel.show(SIGNAL, 0 if self._is_dark else lights, TONES_HZ[press.color])
        self._turn.count_from(await self._end_of_new_signal(press))
        self._panel.show(SIGNAL)
        return press.color

    def note_repeated(self, sequence: "Sequence[int]") -> None:
        """Keep it for LAST and LONGEST, as `hear` does."""
        if len(sequence) >= len(self._last):
            self._last = list(sequence)
        if len(sequence) >= len(self._longest):
            self._longest = list(sequence)

    async def say(self, *lines: "Line", blink_missed: bool = False) -> None:
        """Say the lines through, if you wish while the missed light blinks."""
        with Blinking(self._panel, self._due if blink_missed else 0):
            await super().say(*lines)

    async def _count_right(self, sequence: "Sequence[int]", pad: int) -> int:
        """How many presses come before the first miss."""
        self._open_turn(pad)
        if self._droid and self._droid.pad == pad:
            self._droid.remember(sequence)
        for right, color in enumerate(sequence):
            self._due = mask(pad, color)
            press = await self._press_in_time(pad)
            if press is None or press.color != color:
                return right
        return len(sequence)

    async def _is_forgiven(self, pad: int) -> bool:
        """After a miss: whether a Padawan has a life to spare. If so, it is taken."""
        padawan = self._padawans.get(pad)
        if not (padawan and padawan.survives_a_miss()):
            return False
        await self.say(script.EXPLOSION, script.LIVES_LEFT[padawan.lives - 1])
        return True

    async def _follows_the_lights(self, sequence: "Sequence[int]", pad: int) -> bool:
        """Each light blinks until it is pressed. No other button counts, but being late does."""
        for color in sequence:
            self._due = mask(pad, color)
            self._open(self._due, self._is_mirrored)
            with Blinking(self._panel, self._due):
                deadline = self._turn.deadline(self.press_ms(pad))
                if not await self._turn.next_press(self._due, deadline):
                    return False
        return True

    def _padawan_on(self, pad: int) -> "Padawan | None":
        """For BOTH, either one."""
        for its_pad, padawan in self._padawans.items():
            if pad in (its_pad, BOTH):
                return padawan
        return None

    async def _pause_before_playback(self) -> None:
        self._stop_listening()
        await self._turn.pause_before_playback()
        self.hush()  # the end of a call that was answered early
        for press in self.held():
            self.mute(press)  # its tone would fill the gaps between the signals

    async def _play(
        self,
        sequence: "Sequence[int]",
        pad: int,
        lights: int,
        at_end: "Callable[[], None] | None" = None,
    ) -> None:
        length = len(sequence)
        signal_ms = self._signal_ms or (420 if length <= 5 else 320 if length <= 13 else 220)
        if padawan := self._padawan_on(pad):
            signal_ms = padawan.signal_ms(signal_ms)
        for index, color in enumerate(sequence):
            if index:
                self._panel.show(SIGNAL)
                await asyncio.sleep_ms(self._gap_ms)
            self._panel.show(SIGNAL, lights & mask(BOTH, color), TONES_HZ[color])
            await asyncio.sleep_ms(signal_ms)
        if at_end:
            at_end()  # before the light goes out, so that no press can fall in between
        self._panel.show(SIGNAL)
        self._turn.count_from(clock.now())

    def _open_turn(self, pad: int) -> None:
        self._open(mask(pad), self._is_mirrored or pad == BOTH)

    async def _press_in_time(self, pad: int) -> "Press | None":
        if self._droid and self._droid.pad == pad:
            self._droid.respond()
        return await self._turn.next_press(mask(pad), self._turn.deadline(self.press_ms(pad)))

    async def _end_of_new_signal(self, press: "Press") -> int:
        """It lasts until it is let go, and 420 ms at least, unless the opponent presses."""
        shortest = press.at + _ADDED_SIGNAL_MS * MS
        while True:
            reply = self._presses.peek(mask(other(press.pad)))
            if reply:
                self.mute(press)
                return reply.at
            if clock.now() < shortest:
                await self.wait(shortest)
            elif press.released_at is None:
                await self.wait()
            else:
                return max(shortest, press.released_at)
