"""Where the virtual toy is and what it says, as the firmware declares it."""

from dataclasses import dataclass, field
from typing import Any

from simon_tools.common.facts import Track, layout, lines, script, track_of, wiring
from simon_tools.play.rule_book import SORRY
from simon_tools.sim.rig.rig import Rig

_LINGER_US = 2_000_000


@dataclass
class Battle:
    round: int = 0  # the length of the latest playback
    goal: int = 0
    turn: int | None = None  # the one pad that is to watch or to press
    named_turn: int | None = None  # the pad that the game itself names
    color: int | None = None  # that a table waits for
    score: dict[int, int] = field(default_factory=dict)  # by pad, once a point has been won
    said: set[Track] = field(default_factory=set)
    has_judged: bool = False  # a sequence, in which a Padawan can lose a life
    is_following_lights: bool = False


@dataclass
class Game:
    key: str  # its module in the firmware, or the path of a builder's file
    name: Track
    phase: str | None = None  # joining, force, practice, battle or over
    colors: tuple[int, ...] = ()  # of those who have joined
    lives: dict[int, int] = field(default_factory=dict)  # of each Padawan, by pad
    record: str = "none"  # for this pilot, with or without the Force
    is_in_force: bool = False
    battle: Battle = field(default_factory=Battle)


class State:
    def __init__(self, rig: Rig[Any]) -> None:
        """Make it before power-on."""
        self.game: Game | None = None
        self.is_asleep = False  # or off
        self.pilots: dict[int, tuple[Track, ...]] = {}  # for each pad in play, its pilot's name
        self.question: Track | None = None
        self.answers: dict[int, Track] = {}  # by button
        self.is_voiced = False  # either voice is speaking now
        self._rig = rig
        self._line: Track | None = None
        self._line_ended_us: int | None = None
        self._moves_at_tick = 0
        rig.pico.monitor_listeners.append(self._on_declared)

    @property
    def is_off(self) -> bool:
        return self.is_asleep and not self._rig.pico.is_high(wiring.POWER_LATCH)

    @property
    def line(self) -> Track | None:
        """The one that sounds or just has."""
        ended_us = self._line_ended_us
        return self._line if ended_us is None or self._rig.now_us < ended_us + _LINGER_US else None

    @property
    def offers_more(self) -> bool:
        """Whether holding a button leads to "More."."""
        return bool(self.question == lines.SELECT_GAME)

    @property
    def offers_leaving(self) -> bool:
        """Whether holding a whole pad leads back to "Select game."."""
        is_away = self.game or self.question not in (None, lines.SELECT_GAME)
        return bool(is_away) and not self.is_asleep

    @property
    def has_board_game(self) -> bool:
        """Whether a game of Simon Sorry! is under way, which leaving would throw away."""
        game = self.game
        is_won = game and lines.MUSIC in game.battle.said
        return bool(game and game.key == SORRY and game.colors and not is_won)

    @property
    def ticked(self) -> set[int]:
        """The buttons that have been held down since the toy last ticked."""
        held, log = self._rig.held, self._rig.press_log
        return held - {button for _, button, _ in log[self._moves_at_tick :]} if held else set()

    def _on_declared(self, topic: str, value: Any) -> None:
        match topic:
            case "asleep":
                self.is_asleep = value
                self.pilots = {} if self.is_off else self.pilots
                self._ask(None)
            case "game":
                self.game = value and Game(value[0], track_of(value[1]))
                self.is_asleep = False  # a toy that starts again declares no waking
                self._ask(None)
            case "pilots":
                self.pilots = {pad: tuple(map(track_of, name)) for pad, name in enumerate(value)}
            case "question":
                self._ask(value)
            case "joining":
                self._ask((script.PRESS_YOUR_COLOR, ()))
            case "joined":
                self._ask(None)
            case "line" if value:
                self._line, self._line_ended_us = track_of(value[0]), None
                self.is_voiced = value[1] is not None
            case "line" if self._line_ended_us is None:
                self._line_ended_us, self.is_voiced = self._rig.now_us, False
            case "tick":
                self._moves_at_tick = len(self._rig.press_log)
        if self.game:
            _follow_game(self.game, topic, value)

    def _ask(self, asked: Any) -> None:
        question, answers = asked or (None, ())
        if question or self.question:
            self._line = None
        self.question = question and track_of(question)
        self.answers = {
            button: track_of(line)
            for button in range(8)
            for line, buttons in reversed(answers)  # of two on one button, the first counts
            if buttons >> button & 1
        }


def _only_pad(buttons: int) -> int | None:
    pads = [pad for pad in (layout.NABOO, layout.TRADE) if buttons & layout.mask(pad)]
    return pads[0] if len(pads) == 1 else None


def _follow_game(game: Game, topic: str, value: Any) -> None:
    battle = game.battle
    match topic:
        case "phase":
            game.phase = value
            game.battle = Battle() if value == "battle" else battle
        case "joining":
            game.phase, game.lives = "joining", {}
        case "joined":
            game.phase, game.colors = None, tuple(value)
        case "record":
            best, is_time, game.is_in_force = value
            game.record = "none" if best is None else f"{best / 1000} s" if is_time else str(best)
        case "lives":
            game.lives[value[0]] = value[1]
        case "goal":
            battle.round, battle.goal = 1, value
        case "sequence":
            battle.round = len(value[0]) or battle.round
            battle.turn = _only_pad(layout.mask(value[1]))
        case "turn":
            battle.turn = _only_pad(value[0] if value else 0)
        case "whose turn":
            battle.named_turn = _only_pad(layout.mask(value))
        case "color":
            battle.color = value
        case "repeat":
            battle.has_judged, battle.is_following_lights = True, False
        case "follow":
            battle.is_following_lights = True
        case "score":
            battle.score = dict(enumerate(value)) if any(value) else {}
        case "line" if value:
            battle.said.add(track_of(value[0]))
