"""The Simon Sorry! board as the players would keep it: by listening to the toy."""

import math
from collections.abc import Callable, Mapping
from enum import Enum, auto
from random import Random

from simon_tools.common.facts import Track, layout, lines
from simon_tools.play.live_toy import LiveToy
from simon_tools.play.rule_book import SORRY
from simon_tools.sim.rig.senses import Cue, Words
from simon_tools.sorry import board
from simon_tools.sorry.board import Space
from simon_tools.sorry.referee import Move, Pawn, Referee, is_call
from simon_tools.sorry.strategy import choose_move

_OBJECTION_S = 4.0
# How long the toy may tick for a false claim: a slow chord also begins with one button held alone.
_PATIENCE_S = 1.2


class Phase(Enum):
    PUT_AWAY = auto()
    JOINING = auto()
    PATTERN = auto()
    MISSED = auto()
    CHOOSING = auto()
    NO_MOVE = auto()
    MOVED = auto()
    OVER = auto()


class Tabletop:
    def __init__(self, toy: LiveToy) -> None:
        self._toy = toy
        self.phase = Phase.PUT_AWAY
        self.players: list[int] = []
        self.player: int = layout.GREEN  # whose turn it is, or who has won
        self.call: Track | None = None
        self.moves: tuple[Move, ...] = ()  # on offer
        self.focus: Move | None = None  # the one that Enter would make
        self.picked: Space | None = None  # the first half of a switch
        self.move_listeners: list[Callable[[Move], None]] = []
        self.referee: Referee | None = None  # once the players have joined
        self._random = Random(toy.rig.pico.seed)
        self._claimed_at: float | None = None
        self._refused = layout.GREEN, -math.inf  # whose claim, and when
        toy.rig.pico.monitor_listeners.append(self._on_declared)
        toy.rig.senses.cue_listeners.append(self._on_cue)
        toy.rig.pico.tone_listeners.append(lambda *_: toy.rig.pico.call_in(0, self._judge_claim))

    @property
    def refused(self) -> int | None:
        """The color that has just claimed the game with pawns still out."""
        color, at = self._refused
        is_fresh = self._toy.seconds < at + _OBJECTION_S
        is_out = self.referee and color in self.players and self.referee.pawns_out(color)
        return color if is_fresh and is_out else None

    @property
    def places(self) -> Mapping[Pawn, Space]:
        if self.referee:
            return self.referee.places
        return {Pawn(c, n): board.START[c] for c in self.players for n in range(board.PAWNS_EACH)}

    def point_at(self, space: Space) -> None:
        moves = self._moves_by(space)
        if moves and self.focus not in moves:
            self.focus = moves[0]

    def click(self, space: Space) -> None:
        """On a pawn, or where it would go. A switch takes a click on each of its pawns."""
        moves = self._moves_by(space)
        if space is self.picked:
            self.picked = None
        elif len(moves) == 1:
            self._make(moves[0])
        elif moves and len(moves[0].journeys) > 1:
            self.picked = space
        self.point_at(space)

    def step_focus(self, step: int) -> None:
        if self.focus:
            self.focus = self.moves[(self.moves.index(self.focus) + step) % len(self.moves)]
            self.picked = None

    def confirm(self) -> None:
        if self.focus:
            self._make(self.focus)

    def _moves_by(self, space: Space) -> list[Move]:
        def origins(move: Move) -> set[Space]:
            return {way.origin for way in move.journeys}

        def landings(move: Move) -> set[Space]:
            return {end for way in move.journeys for end in (way.steps[-1], way.destination)}

        moves = [move for move in self.moves if self.picked in {None, *origins(move)}]
        return [move for move in moves if space in origins(move)] or [
            move for move in moves if space in landings(move)
        ]

    def _make(self, move: Move) -> None:
        assert self.referee is not None
        self.referee.apply(move)
        self._enter(Phase.MOVED)
        for listener in self.move_listeners:
            listener(move)

    def _enter(self, phase: Phase, moves: tuple[Move, ...] = ()) -> None:
        self.phase, self.moves, self.picked = phase, moves, None
        self.focus = moves[0] if moves else None

    def _judge_claim(self) -> None:
        """The toy would cheer anyone who holds on, so the referee lets go of their button."""
        toy = self._toy
        claims = toy.state.ticked if len(toy.held) == 1 and toy.state.has_board_game else set()
        if not (claims and self.referee):
            self._claimed_at = None
        elif (button := claims.pop()) % 4 != self.referee.winner:
            self._refused = button % 4, toy.seconds
            self._claimed_at = self._claimed_at or toy.seconds
            if toy.seconds >= self._claimed_at + _PATIENCE_S:
                toy.release(button)

    def _on_declared(self, topic: str, _value: object) -> None:
        game = self._toy.state.game
        if topic == "game":
            self.players, self.referee = [], None
            self._enter(Phase.JOINING if game and game.key == SORRY else Phase.PUT_AWAY)
        elif topic == "phase" and game and game.key == SORRY and game.phase == "battle":
            self.players, self.referee = list(game.colors), Referee(game.colors)
            self._enter(Phase.PATTERN)

    def _on_cue(self, cue: Cue) -> None:
        line = cue.line if isinstance(cue, Words) else None
        if line in lines.COLOR and self.phase is Phase.JOINING:
            self.players = list({*self.players, lines.COLOR.index(line)})
        elif line is None or self.referee is None:
            return
        elif line in lines.COLOR:
            if self.call and self.moves:  # a move is still owed
                self.focus = choose_move(self.referee, self.player, self.call, self._random)
                self.confirm()
            self.player = lines.COLOR.index(line)
            self._enter(Phase.PATTERN)
        elif line == lines.MUSIC or line in lines.COLOR_WINS:
            self.player = lines.COLOR_WINS.index(line) if line != lines.MUSIC else self.player
            self._enter(Phase.OVER)
        elif self.phase is Phase.PATTERN and line == lines.BUZZ:
            self._enter(Phase.MISSED)
        elif self.phase is Phase.PATTERN and is_call(line):
            self.call = line
            moves = self.referee.legal_moves(self.player, line)
            self._enter(Phase.CHOOSING if moves else Phase.NO_MOVE, moves)
