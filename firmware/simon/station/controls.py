"""The calls for any game: lights, tones, words, time and presses.

A time is in microseconds, and any fraction that a game gives is rounded.
Lights and buttons are sets, as `layout.mask` gives them.
"""

import asyncio

from micropython import const

from simon.console.layout import BOTH, COLORS, mask
from simon.console.panel import BOTH_LIGHTS, GAME, NO_LIGHT, OWN_LIGHT, SIGNAL
from simon.drivers import clock
from simon.drivers.clock import MS
from simon.station import script
from simon.station.turn import Turn

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from simon.console.console import Console
    from simon.console.line import Line
    from simon.console.narrator import Answers
    from simon.console.presses import Press
    from simon.station.droid import Droid

_LOWEST_HZ = const(75)
_HIGHEST_HZ = const(8000)


class Controls:
    def __init__(self, console: "Console") -> None:
        self._console = console
        self._presses = console.presses
        self._panel = console.panel
        self._narrator = console.narrator
        self._settings = console.settings
        self._news = console.news
        self._turn = Turn(console.presses, console.news)
        self._is_dark = False  # the Force: signals and presses give tones only
        self._is_mirrored = False
        self._droid: "Droid | None" = None

    def light(self, lights: int) -> None:
        """Keep these lights on, in place of those that the last such call lit."""
        self._panel.light(GAME, lights & 0xFF)
        if self._droid:
            self._droid.see_lights(lights)

    def tone(self, hz: float) -> None:
        """Keep this tone sounding; 0 ends it."""
        self._panel.tone(GAME, _checked_pitch(hz))
        self._cue_droid(hz != 0)

    async def flash(self, lights: int, hz: float, ms: float) -> None:
        if self._droid:
            self._droid.see_lights(lights)
        if hz and not lights:
            self._cue_droid(True)
        await self._panel.flash(SIGNAL, lights & 0xFF, _checked_pitch(hz), round(ms))
        self._turn.count_from(clock.now())

    async def pause(self, ms: float, listening: bool = False) -> None:
        """Presses do nothing meanwhile, unless the toy is to go on `listening`."""
        if not listening:
            self._stop_listening()
        await asyncio.sleep_ms(round(ms))
        self._turn.count_from(clock.now())

    def now(self) -> int:
        return clock.now()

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
        self._open(buttons, self._is_mirrored)
        if self._droid and buttons & mask(self._droid.pad):
            self._droid.respond(colors, is_due=pad != BOTH or by is None)
        return await self._turn.next_press(buttons, None if by is None else round(by))

    def mirror_presses(self) -> None:
        """From now on, each press lights on both pads."""
        self._is_mirrored = True

    async def say(self, *lines: "Line") -> None:
        """Say the lines through. Presses do nothing meanwhile."""
        self._stop_listening()
        self._turn.forget_press()
        self._save_settings()
        self._narrator.say(*lines)
        await self._narrator.finish()
        self._turn.count_from(self._narrator.ended_at)
        self._cue_droid(script.FIRE in lines)

    async def announce(self, line: "Line") -> int:
        """Start a line, and return the time when it began to sound. Later lines wait for it."""
        began_at = await self._narrator.announce(line)
        self._turn.count_from(began_at)
        self._cue_droid(True)
        return began_at

    def start_saying(self, line: "Line", repeat: bool = False) -> None:
        """Start a line in place of the one being said, while the game goes on."""
        if repeat:
            self._narrator.ask(line)
        else:
            self._narrator.say(line)
        if line is script.FIRE:
            self._cue_droid(True)

    def is_speaking(self) -> bool:
        return self._narrator.is_busy()

    def hush(self) -> None:
        self._narrator.hush()

    async def ask(self, question: "Line", answers: "Sequence[Line | tuple[Line, int]]") -> "Line":
        """Repeat the question until a tap answers it, and return the answer's line.

        An answer is a line with its buttons, or a line alone, which takes the next color.
        """
        if not answers or not all(isinstance(answer, tuple) for answer in answers[4:]):
            raise ValueError("a question needs one to four answers, or buttons for each")
        named = [
            answer if isinstance(answer, tuple) else (answer, mask(BOTH, color))
            for color, answer in enumerate(answers)
        ]
        self._open_question(question, named)
        return await self._await_answer(named)

    # The rest is for a game that runs a loop of its own around `wait`.

    async def wait(self, by: "float | None" = None) -> None:
        """Until a press or a line begins or ends, or that time. It may return for no reason."""
        await self._news.wait(None if by is None else round(by))

    def listen_for_taps(self, buttons: int, mirrored: bool = False) -> None:
        """Forget earlier presses, and have these buttons echo, with lights even in the Force."""
        self._stop_listening()
        self._presses.listen(buttons)
        self._panel.echo(buttons, BOTH_LIGHTS if mirrored else OWN_LIGHT)

    def take_tap(self) -> "Press | None":
        """The next press that has been let go, and was no part of a chord."""
        press = self._presses.take_tap()
        if press:
            self._turn.count_from(self._presses.held_until(press))
        return press

    def held(self) -> "list[Press]":
        """The presses that are down now, oldest first."""
        self._presses.collect()
        return self._presses.held[:]

    def held_until(self, press: "Press") -> int:
        """Now, or when the press was let go."""
        return self._presses.held_until(press)

    def touched_at(self) -> int:
        """When any button last went down or came up."""
        return self._presses.touched_at

    def mute(self, press: "Press") -> None:
        """End its light and tone, though it is still held."""
        self._presses.mute(press)

    async def follow_volume_chord(self) -> "int | None":
        """While a volume chord is held, step the volume. Returns when the last step was, if any."""
        stepped_at = None
        if len(self._presses.held) > 1:
            from simon.station import volume_chord  # seldom wanted, so it waits outside RAM

            stepped_at = await volume_chord.follow(self._console)
        self._save_settings()
        return stepped_at

    def note_decided(self, time: float) -> None:
        """Where no timed press ends the battle: "Try again?" comes 5 s after this."""
        self._turn.decide(round(time))

    def survive_sleep(self, reminder: "Line | None") -> None:
        """Until this is given None, the game goes on after sleep, with that line."""
        self._narrator.reminder = reminder

    def _open(self, buttons: int, mirrored: bool) -> None:
        """Give these buttons the turn."""
        style = NO_LIGHT if self._is_dark else BOTH_LIGHTS if mirrored else OWN_LIGHT
        # Both pads are queued, since a turn may pass between two presses that are already made.
        people = mask(BOTH)
        if self._droid:
            people ^= mask(self._droid.pad)
            if buttons & ~people:
                self._droid.echo_style = style
            else:
                self._droid.give_way()
        self._presses.listen(people)
        self._panel.echo(buttons & people, style)

    def _cue_droid(self, is_on: bool) -> None:
        if self._droid:
            self._droid.note_cue(is_on)

    def _stop_listening(self) -> None:
        if self._droid:
            self._droid.rest()
        self._panel.echo(0)
        self._presses.listen(0)

    def _open_question(
        self, question: "Line", answers: "Answers", first: "Sequence[Line] | None" = None
    ) -> None:
        self.hush()
        self._save_settings()
        buttons = 0
        for _, its_buttons in answers:
            buttons |= its_buttons
        self.listen_for_taps(buttons)
        self._narrator.ask(question, answers, first)

    def _close_question(self) -> None:
        self._stop_listening()
        self.hush()

    async def _await_answer(self, answers: "Answers") -> "Line":
        while not (answer := self._take_answer(answers)):
            await self.wait()
        return answer

    def _take_answer(self, answers: "Answers") -> "Line | None":
        press = self.take_tap()
        if press is None:
            return None
        self._close_question()
        return next(line for line, buttons in answers if buttons >> press.button & 1)

    def _save_settings(self) -> None:
        # Writing flash stops every interrupt and task, which would break into a spoken line.
        if not self._narrator.is_busy():
            self._settings.save()


def _checked_pitch(hz: float) -> int:
    if hz and not _LOWEST_HZ <= hz <= _HIGHEST_HZ:
        raise ValueError(f"a tone is 0, or from {_LOWEST_HZ} to {_HIGHEST_HZ} Hz, not {hz}")
    return round(hz)
