"""Says lines in the background: by the first voice that can, or else as their tunes."""

import asyncio

from micropython import const

from simon.console.line import NOTES_HZ, Line
from simon.console.monitor import declare
from simon.console.panel import SPEECH
from simon.drivers import clock
from simon.drivers.clock import MS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable, Sequence

    from simon.console.panel import Panel
    from simon.drivers.voices import Voice

    Answers = Sequence[tuple[Line, int]]  # each with its buttons, whose lights name it
    _Speech = Callable[[], Awaitable[None]]

_SHORT_NOTE_MS = const(90)
_LONG_NOTE_MS = const(300)
_NOTE_GAP_MS = const(70)
_TUNE_GAP_MS = const(300)
_REPEAT_MS = const(2000)
_HINT_MS = const(200)
_LONG_LINE_MS = const(4800)
_LOOK_MS = const(10)


def _check(lines: "Sequence[object]") -> None:
    """Here the traceback still shows the game's own line, which the narrator's task would not."""
    for line in lines:
        if not isinstance(line, Line):
            raise TypeError(f"the toy can say only a script.Line, not {line!r}")


class Narrator:
    def __init__(self, voices: "Sequence[Voice]", panel: "Panel", changed: clock.Condition) -> None:
        """`changed` is notified whenever a speech begins to sound or ends."""
        self._voices = voices
        self._panel = panel
        self._changed = changed
        self._task: "asyncio.Task[None] | None" = None
        self._is_announcing = self._has_cues = False
        self._next: "_Speech | None" = None  # waits for the announcement
        self._began_at: "int | None" = None
        self._long_at: "int | None" = None  # of a line that is no part of a question
        self.ended_at = clock.now() - _TUNE_GAP_MS * MS
        # While this is set, the game survives sleep, and the line is said again on waking.
        self.reminder: "Line | None" = None

    def is_speaking(self) -> bool:
        """Whether a line is under way."""
        return self._task is not None

    def say(self, *lines: Line) -> None:
        """Start these lines, in place of whatever is being said."""
        _check(lines)
        self._start(lambda: self._say(lines))

    def ask(
        self, question: Line, answers: "Answers" = (), first: "Sequence[Line] | None" = None
    ) -> None:
        """Repeat the question and its answers until hushed. `first` replaces the question once."""
        _check([question] + [line for line, _ in answers])
        self._start(lambda: self._ask(question, answers, [question] if first is None else first))

    async def announce(self, line: Line) -> int:
        """Start a line that later ones wait for, and return the time when it began to sound."""
        self.hush()
        self.say(line)
        self._is_announcing = True
        while self._began_at is None and self._task:
            await self._changed.wait()
        return clock.now() if self._began_at is None else self._began_at

    async def finish(self) -> None:
        while self._task:
            await self._changed.wait()

    def hush(self) -> None:
        """Cut short what is being said."""
        # Tidied here, not in the task, which would learn of it only after the next speech began.
        if self._task:
            self._task.cancel()
            self._task = self._next = None
            self._is_announcing = False
            for voice in self._voices:
                voice.hush()
            self._end()
            self.ended_at = clock.now()

    def cut_long_line(self) -> None:
        """At a press. Neither a long recording nor a chip that hangs may keep the buttons dead."""
        if self._long_at is not None and clock.now() >= self._long_at:
            self.hush()
            self._changed.notify()

    def end_cues(self) -> None:
        """The words go on, with no more lights."""
        self._has_cues = False
        self._panel.end_cue()

    async def _play_tune(self, tune: str, lights: int, on_begin: "Callable[[int], None]") -> None:
        if clock.now() < self.ended_at + _TUNE_GAP_MS * MS:
            await clock.sleep_until(self.ended_at + _TUNE_GAP_MS * MS)
        on_begin(clock.now())
        for index, note in enumerate(tune):
            if index:
                await asyncio.sleep_ms(_NOTE_GAP_MS)
            self._panel.tone(SPEECH, NOTES_HZ.get(note.lower(), 0))
            await asyncio.sleep_ms(_LONG_NOTE_MS if note.isupper() else _SHORT_NOTE_MS)
            self._panel.tone(SPEECH, 0)
        self.ended_at = clock.now()
        if lights:
            await asyncio.sleep_ms(_TUNE_GAP_MS - _NOTE_GAP_MS)  # a blip is too short to see

    def _start(self, speech: "_Speech") -> None:
        if self._is_announcing:
            self._next = speech
        else:
            self.hush()
            self._began_at, self._has_cues = None, True
            self._task = clock.create_task(self._run(speech))

    async def _run(self, speech: "_Speech | None") -> None:
        while speech:
            await speech()
            speech, self._next, self._is_announcing = self._next, None, False
        self._task = None
        self._changed.notify()

    async def _say(self, lines: "Sequence[Line]") -> None:
        await self._await_voices(())
        for line in lines:
            self._long_at = clock.now() + _LONG_LINE_MS * MS
            await self._speak(line, 0)

    async def _ask(self, question: Line, answers: "Answers", first: "Sequence[Line]") -> None:
        await self._await_voices(answers)
        while True:
            had_voice = self._has_voice()
            for line in first:
                await self._speak(line, 0)
            first = [question]
            for line, lights in answers:
                if self._has_voice() and not had_voice:
                    break  # a voice has just come up: start again, in words
                await self._speak(line, lights)
            else:
                await asyncio.sleep_ms(_REPEAT_MS)

    def _has_voice(self) -> bool:
        return any(voice.is_ready for voice in self._voices)

    async def _await_voices(self, answers: "Answers") -> None:
        """While a voice starts, run a light along the answers to show that they are open."""
        steps = [lights for _, lights in answers if lights] or [0]
        waited_ms = 0
        while any(voice.is_starting for voice in self._voices):
            if waited_ms % _HINT_MS == 0:
                self._panel.light(SPEECH, steps[waited_ms // _HINT_MS % len(steps)])
            await asyncio.sleep_ms(_LOOK_MS)
            waited_ms += _LOOK_MS
        if waited_ms:
            self._panel.light(SPEECH, 0)

    async def _speak(self, line: Line, lights: int) -> None:
        """With `lights`, the line is an answer, which shows its buttons in place of its cue."""
        parts = line.parts or (line,)
        index = 0
        speaker: "int | None" = None  # which voice, or None for the tune

        def on_begin(time: int) -> None:
            if index == 0:
                self._begin(line, speaker, lights, time)

        for index, part in enumerate(parts):  # noqa: B007
            for speaker, voice in enumerate(self._voices):  # noqa: B007
                ended_at = await voice.speak(part.track, part.words, on_begin)
                if ended_at is not None:
                    self.ended_at = ended_at
                    break
            else:
                speaker = None
                await self._play_tune(part.tune, lights, on_begin)
        self._end()

    def _begin(self, line: Line, speaker: "int | None", lights: int, time: int) -> None:
        if lights:
            self._panel.light(SPEECH, lights)
        elif line.cue and self._has_cues:
            self._panel.cue(line.cue)
        declare("line", (line, speaker))
        if self._began_at is None:
            self._began_at = time
            self._changed.notify()

    def _end(self) -> None:
        self._long_at = None
        self._panel.show(SPEECH)
        declare("line")
