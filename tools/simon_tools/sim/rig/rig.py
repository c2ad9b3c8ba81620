"""A whole toy to play with: a Pico, its voice chip, and a player's hands and senses."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from simon_tools.common.facts import Track, track_of, wiring
from simon_tools.sim.pico import Pico
from simon_tools.sim.rig.chip import CLONES, Card, Chip, Habits, our_card
from simon_tools.sim.rig.senses import Cue, Playback, Senses, Words
from simon_tools.sim.rig.wear import Wear

__tracebackhide__ = True  # under pytest, a failure points at the test

AnyPico = TypeVar("AnyPico", bound=Pico)
_VOICES: dict[int | None, Any] = {0: "chip", 1: "built-in", None: None}  # in the order of main.py
_SAMPLE_MS = 0.2  # at the built-in voice's lowest rate


Line = Any  # a Track, one of the firmware's own lines, or just the words


def _is_line(heard: Track, line: Line) -> bool:
    if isinstance(line, str):
        return heard.words == line
    return heard == (line if isinstance(line, Track) else track_of(line))


class NothingHappenedError(Exception):
    """The toy did not do what a player was waiting for."""


def as_declared(rig: "Rig[Any]") -> None:
    """Hear each line as the firmware declares that it begins."""

    def on_declared(topic: str, value: Any) -> None:
        if topic == "line" and value:
            line, voice = value
            words = Words(rig.now_us, track_of(line), _VOICES[voice])
            # Once the pins show it: the end of a signal before it, and its own first sample.
            after_ms = _SAMPLE_MS if words.voice == "built-in" else 0
            rig.pico.call_in(after_ms, partial(rig.senses.notice_words, words))

    rig.pico.monitor_listeners.append(on_declared)


class Rig(Generic[AnyPico]):
    def __init__(
        self,
        pico: AnyPico,
        habits: Habits | None = CLONES["original"],
        card: Card | None = None,
        hearing: Callable[["Rig[Any]"], None] = as_declared,
    ) -> None:
        """With `habits` None there is no voice chip. The card is ours unless one is given."""
        self.pico = pico
        self.senses = Senses(pico)
        self.chip = Chip(pico, habits, our_card() if card is None else card) if habits else None
        self.bounce_ms: Sequence[float] = ()  # after each edge, the contact flips at these times
        self.wear: Wear | None = None
        self.held: set[int] = set()
        self.press_log: list[tuple[int, int, bool]] = []  # µs, button, down
        self._cues_taken = 0
        self.senses.cue_listeners.append(lambda _cue: pico.pause())
        hearing(self)

    @property
    def now_us(self) -> int:
        return self.pico.now_us

    def wait(self, ms: float) -> None:
        self.wait_till(self.now_us + round(ms * 1000))

    def wait_till(self, us: int) -> None:
        self._run_until(us)
        while self.pico.now_us < us:
            self._run_until(us)

    def wait_for(
        self, condition: Callable[[], object], ms: float = 30_000, step_ms: float = 1
    ) -> None:
        """Ask at each step, but for those in which nothing happens."""
        deadline, step_us = self.now_us + round(ms * 1000), round(step_ms * 1000)
        while not condition():
            if (now := self.now_us) >= deadline:
                raise NothingHappenedError(f"still waiting after {ms} ms")
            idle_us = min(self.pico.next_event_us(), deadline) - now
            self.wait_till(now + max(1, math.ceil(idle_us / step_us)) * step_us)

    def down(self, *buttons: int) -> None:
        for button in buttons:
            self._move(button, True)

    def up(self, *buttons: int) -> None:
        for button in buttons:
            self._move(button, False)

    def tap(self, button: int, ms: float = 120, then_ms: float = 130) -> None:
        self.down(button)
        self.wait(ms)
        self.up(button)
        self.wait(then_ms)

    def tap_at(self, us: int, button: int, ms: float = 120) -> None:
        """Plan a tap, so that two pilots can play at once."""
        self.pico.call_at(us, partial(self.down, button))
        self.pico.call_at(us + round(ms * 1000), partial(self.up, button))

    def repeat(self, colors: Sequence[int], pad: int) -> None:
        for color in colors:
            self.tap(4 * pad + color)

    def next_cue(self, ms: float = 30_000) -> Cue:
        """The next words or playback that this has not returned yet."""
        for cue in self.cues_within(ms):
            return cue
        raise NothingHappenedError(f"nothing new for {ms} ms after {self.senses.cues[-3:]}")

    def cues_within(self, ms: float) -> Iterator[Cue]:
        """Those not yet taken, then each new one as it comes, until the time is up."""
        deadline, cues = self.now_us + round(ms * 1000), self.senses.cues
        while self._cues_taken < len(cues) or self.now_us < deadline:
            if self._cues_taken < len(cues):
                self._cues_taken += 1
                yield cues[self._cues_taken - 1]
            else:
                self._run_until(deadline)

    def skip_cues(self) -> None:
        self._cues_taken = len(self.senses.cues)

    def next_line(self, *lines: Line, ms: float = 60_000) -> Words:
        """Wait for any of these lines, given as lines or by their words. Passes over all else."""
        for cue in self.cues_within(ms):
            if isinstance(cue, Words) and any(_is_line(cue.line, line) for line in lines):
                return cue
        wanted = [line if isinstance(line, str) else line.words for line in lines]
        raise NothingHappenedError(f"did not hear {wanted}, but {self.senses.cues[-3:]}")

    def next_playback(self, ms: float = 60_000) -> Playback:
        """Wait for a playback, passing over any words."""
        for cue in self.cues_within(ms):
            if isinstance(cue, Playback):
                return cue
        raise NothingHappenedError(f"saw no playback, but {self.senses.cues[-3:]}")

    def hear_out(self) -> None:
        """Wait for the end of the line that is being spoken."""
        chip, pico = self.chip, self.pico
        if chip:
            self.wait_for(lambda: not chip.playing, ms=70_000, step_ms=10)
        if pico.is_speaking:
            ends: list[bool] = []  # the next line may follow this one within a step
            pico.speech_listeners.append(ends.append)
            self.wait_for(lambda: ends, ms=70_000, step_ms=10)
            pico.speech_listeners.remove(ends.append)
            self.wait(20 + pico.LAG_MS)  # so that what follows does not race with that line's start

    def _run_until(self, us: int) -> None:
        self.pico.run_until(us)

    def _move(self, button: int, down: bool) -> None:
        if down == (button in self.held):
            return
        self.held ^= {button}
        self.senses.note_hands(any_down=bool(self.held))
        self.press_log.append((self.now_us, button, down))
        self._set_contact(button)
        for count, ms in enumerate(self.bounce_ms):
            self.pico.call_in(ms, partial(self._set_contact, button, flipped=count % 2 == 0))
        for wire, after_ms, ms in self.wear.glitches(button, down, self.held) if self.wear else ():
            self.pico.call_in(after_ms, partial(self._set_contact, wire, flipped=True))
            self.pico.call_in(after_ms + ms, partial(self._set_contact, wire, flipped=False))

    def _set_contact(self, button: int, flipped: bool = False) -> None:
        is_closed = (button in self.held) != flipped
        self.pico.drive(wiring.BUTTONS[button], False if is_closed else None)
