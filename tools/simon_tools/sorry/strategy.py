"""An automatic player's choice of move: greedy, with no look ahead."""

from functools import cache
from random import Random

from simon_tools.common.facts import Track
from simon_tools.sorry import board
from simon_tools.sorry.board import Kind, Space
from simon_tools.sorry.referee import Move, Referee

_SHELTER_STEPS = 4  # what being out of the rivals' reach is worth


@cache
def _worth(color: int, space: Space) -> float:
    steps, is_sheltered = board.ROUTE[color].index(space), space.kind in (Kind.SAFETY, Kind.HOME)
    # The square hurries the foremost pawn, which has the most to lose.
    return steps + steps**2 / 256 + _SHELTER_STEPS * is_sheltered


def choose_move(referee: Referee, color: int, call: Track, random: Random) -> Move | None:
    """The legal move that gains most on the average rival, or None if the turn is lost."""
    moves = referee.legal_moves(color, call)
    if len(moves) < 2:
        return moves[0] if moves else None
    gains = [_gain(move, len(referee.colors) - 1) for move in moves]
    best = max(gains)
    # Chance breaks ties: taking the first would pick on one color.
    return random.choice([move for move, gain in zip(moves, gains, strict=True) if gain == best])


def _gain(move: Move, rivals: int) -> float:
    gain = 0.0
    for way in move.journeys + move.bumps:
        change = _worth(way.pawn.color, way.destination) - _worth(way.pawn.color, way.origin)
        gain += change * rivals if way.pawn.color == move.color else -change
    return gain
