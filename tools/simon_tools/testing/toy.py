"""What the `toy` fixture gives a test. The manual lists these calls, and they stay as they are."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

import pytest

from simon_tools.common.errors import SimonError
from simon_tools.common.facts import COLOR_NAMES, lines
from simon_tools.own_games.folder import OwnGames, read_games
from simon_tools.own_games.mistakes import escapes_recovery
from simon_tools.own_games.watch import Watch
from simon_tools.sim.bench.bench import Bench
from simon_tools.sim.rig.menus import pick_own_game
from simon_tools.sim.rig.players import Match, Players
from simon_tools.sim.rig.rig import NothingHappenedError, Rig
from simon_tools.sim.rig.senses import Words

__tracebackhide__ = True  # a failure points at the builder's test

_PADS = ("naboo", "trade")
_PILOTS = ("jedi", "padawan", "droid")
_PATIENCE_MS = 60_000
_LIGHTS_SETTLE_US = 20_000
_RELEASE_MS = 40  # the toy knows of a release once the contact has settled
_LAST_SAID = 8


def _fail(message: str) -> NoReturn:
    raise pytest.fail.Exception(message) from None


def _index(name: object, names: Sequence[object], what: str) -> int:
    if name not in names:
        _fail(f"{name!r} is no {what}. Choose from {', '.join(map(repr, names))}.")
    return names.index(name)


def _button(color: str, pad: str) -> int:
    return 4 * _index(pad, _PADS, "pad") + _index(color, COLOR_NAMES, "color")


def _plain(words: str) -> str:
    if not isinstance(words, str):
        _fail(f'Give a line by its words, such as "Try again?", not as {words!r}.')
    return words.casefold().strip(" .!?[]")


class _Unstarted:
    def __getattr__(self, _name: str) -> NoReturn:
        _fail('Begin with toy.start("my_game.py").')


_UNSTARTED: Any = _Unstarted()


class _NoCrashes(list[BaseException]):
    def __init__(self, fail: Callable[[BaseException], NoReturn]) -> None:
        self._fail = fail

    def append(self, error: BaseException) -> NoReturn:
        self._fail(error)


class Toy(Rig[Any]):
    """The real firmware on a virtual Pico. Its time passes only inside these calls."""

    def __init__(self, folders: Sequence[Path] = ()) -> None:
        """It has no Pico until `start` or `wire`."""
        self._folders = folders
        self.pico, self.senses, self.held = _UNSTARTED, _UNSTARTED, set()
        self._started_us = self._first_cue = 0

    def wire(self, pico: Any, games: OwnGames, may_crash: bool = False, **rig: Any) -> None:
        """Unless it `may_crash`, a crash fails the test though the toy would recover."""
        self.put_away()
        super().__init__(pico, **rig)
        self._watch = Watch(pico, games)
        if not may_crash:
            pico.crashes = _NoCrashes(self._fail_for)

    def put_away(self) -> None:
        if self.pico is not _UNSTARTED:
            self.pico.cut_power()

    def start(
        self,
        game: str | os.PathLike[str],
        *,
        seed: int = 1,
        naboo: str = "jedi",
        trade: str = "jedi",
        droid_skill: int = 1,
    ) -> None:
        """Turn the toy on, set its pilots, and pick the game in this file."""
        path = next((f / game for f in self._folders if (f / game).is_file()), None)
        if path is None:
            _fail(f"There is no file {game} in {self._folders[0]}.")
        _index(droid_skill, (1, 2, 3, 4), "skill")
        for pilot in (naboo, trade):
            _index(pilot, _PILOTS, "pilot")
        if naboo == trade == "droid":
            _fail("One side at most is a droid.")
        naboo, trade = (pilot.replace("droid", f"droid{droid_skill}") for pilot in (naboo, trade))
        try:
            found = read_games(path)
        except SimonError as error:
            _fail(str(error))
        for mistake in found.left_out.values():
            _fail(str(mistake))

        self.wire(Bench(seed, files=found.files), found)
        self.pico.power_on()
        Players(self, Match(pilots=(naboo, trade)), seed).set_pilots()
        pick_own_game(self, *found.place_of(found.games[0]))
        self._started_us, self._first_cue = self.now_us, len(self.senses.cues)
        self.wait(_RELEASE_MS)

    def press(self, *colors: str, pad: str = "naboo", ms: float = 120) -> None:
        """Press each in turn for so long, with 130 ms after each."""
        for button in [_button(color, pad) for color in colors]:
            self.tap(button, ms)

    def hold(self, *colors: str, pad: str = "naboo") -> None:
        """Put these buttons down. No time passes."""
        self.down(*[_button(color, pad) for color in colors])

    def release(self, *colors: str, pad: str = "naboo") -> None:
        """Let these buttons up. No time passes."""
        self.up(*[_button(color, pad) for color in colors])

    def answer(self, words: str) -> None:
        """Wait until a question names this answer, and press the button that lights with it."""
        for cue in self.cues_within(_PATIENCE_MS):
            if isinstance(cue, Words) and _plain(cue.text) == _plain(words):
                self.wait_till(cue.us + _LIGHTS_SETTLE_US)
                if lit := self.senses.lights_at(cue.us + _LIGHTS_SETTLE_US):
                    self.tap(next(b for b in range(8) if lit >> b & 1), 100, then_ms=_RELEASE_MS)
                    return
        self._give_up(f"offer the answer {words!r}", _PATIENCE_MS)

    def hear(self, *words: str, within_ms: float = _PATIENCE_MS) -> str:
        """Wait until any of these lines begins, or any line at all, and return its words."""
        wanted = set(map(_plain, words))
        for cue in self.cues_within(within_ms):
            if isinstance(cue, Words) and (not wanted or _plain(cue.text) in wanted):
                return cue.text
        self._give_up("say " + (" or ".join(map(repr, words)) or "anything"), within_ms)

    def watch(self, *, within_ms: float = _PATIENCE_MS) -> list[str]:
        """Wait until a sequence has been played, and return its colors."""
        try:
            return [COLOR_NAMES[color] for color in self.next_playback(within_ms).colors]
        except NothingHappenedError:
            self._give_up("play a sequence", within_ms)

    def see(self, pad: str = "naboo", *, within_ms: float = _PATIENCE_MS) -> list[str]:
        """Wait until any of the pad's lights is on, and return the colors of those that are."""
        try:
            self.wait_for(lambda: self.lights(pad), within_ms, step_ms=5)
        except NothingHappenedError:
            self._give_up(f"light the {pad} pad", within_ms)
        return self.lights(pad)

    def lights(self, pad: str = "naboo") -> list[str]:
        """The colors that are lit now."""
        return [color for color in COLOR_NAMES if self.senses.lights >> _button(color, pad) & 1]

    def tone(self) -> int:
        """The pitch that sounds now, in Hz, or 0."""
        return self.senses.hz

    def said(self) -> list[str]:
        """The words of every line since the game was picked."""
        return [cue.text for cue in self.senses.cues[self._first_cue :] if isinstance(cue, Words)]

    def now_ms(self) -> float:
        """The time since the game was picked."""
        return (self.now_us - self._started_us) / 1000

    def _run_until(self, us: int) -> None:
        """Fails anew, so that the report has none of the firmware's frames."""
        try:
            super()._run_until(us)
        except pytest.fail.Exception as failure:
            if failure.__cause__:
                raise
            _fail(str(failure))
        except BaseException as error:
            if not escapes_recovery(error) or not self._watch.mistake_of(error):
                raise
            self._fail_for(error)

    def _fail_for(self, error: BaseException) -> NoReturn:
        if mistake := self._watch.mistake_of(error):
            _fail(str(mistake))
        raise pytest.fail.Exception("the firmware crashed") from error

    def _give_up(self, what: str, within_ms: float) -> NoReturn:
        """The report stops where the game did, since the menu would crowd all else out."""
        said = self.said()
        if lines.SELECT_GAME.words in said:
            said = said[: said.index(lines.SELECT_GAME.words) + 1]
        story = " ".join(list(dict.fromkeys(said))[-_LAST_SAID:]) or "nothing"
        _fail(f"The toy did not {what} within {within_ms / 1000:g} s. It said: {story}")
