"""The board's rules. Whose turn it is, and what is called, is the toy's business."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from operator import countOf
from typing import NamedTuple

from simon_tools.common.facts import COLOR_NAMES, Track, lines, moves
from simon_tools.sorry import board
from simon_tools.sorry.board import Kind, Space


def is_call(line: Track) -> bool:
    """Whether this line asks for a move on the board."""
    return line in moves() or line in (lines.SORRY, lines.SWITCH)


class Pawn(NamedTuple):
    color: int
    number: int  # from 0

    def __str__(self) -> str:
        return f"{COLOR_NAMES[self.color]} {self.number + 1}"


class Journey(NamedTuple):
    """One pawn's path: from `origin` onto each space of `steps`, then gliding over `slide`."""

    pawn: Pawn
    origin: Space
    steps: tuple[Space, ...]
    slide: tuple[Space, ...] = ()

    @property
    def destination(self) -> Space:
        return (self.slide or self.steps)[-1]


class Move(NamedTuple):
    color: int
    call: Track
    journeys: tuple[Journey, ...]  # two for "Switch!", else one
    bumps: tuple[Journey, ...] = ()  # each a single step back to start

    def __str__(self) -> str:
        parts = [
            f"{way.pawn} {'slides' if way.slide else 'goes'} "
            f"from {way.origin.name} to {way.destination.name}"
            for way in self.journeys
        ]
        return "; ".join(parts + [f"{way.pawn} returns to start" for way in self.bumps])


class Referee:
    """One game's pawns. They begin in start, but for those that `places` puts elsewhere."""

    def __init__(self, colors: Iterable[int], places: Mapping[Pawn, Space] | None = None) -> None:
        playing = set(colors)
        self.colors = tuple(color for color in board.CLOCKWISE if color in playing)
        if len(playing) < 2 or len(playing) != len(self.colors):
            raise ValueError(f"A game needs two to four of the toy's colors, not {playing}.")
        pawns = [Pawn(color, number) for color in self.colors for number in range(board.PAWNS_EACH)]
        self.places = {pawn: board.START[pawn.color] for pawn in pawns}
        self.winner: int | None = None
        self._offered: list[Move] = []  # since a pawn last moved
        for pawn, space in (places or {}).items():
            if pawn not in self.places:
                raise ValueError(f"Pawn {pawn} is not in this game.")
            if self._occupant(space) or space not in board.ROUTE[pawn.color]:
                raise ValueError(f"Pawn {pawn} cannot stand on {space.name}.")
            self._put(pawn, space)

    def pawns_out(self, color: int) -> int:
        """How many of its pawns are not yet home. With any, a color cannot claim the game."""
        return board.PAWNS_EACH - countOf(self.places.values(), board.HOME[color])

    def legal_moves(self, color: int, call: Track) -> tuple[Move, ...]:
        """The choices for the toy's `call`. With none, the turn is lost."""
        if color not in self.colors:
            raise ValueError(f"Color {color} is not in this game.")
        if not is_call(call):
            raise ValueError(f"{call.words!r} is not a call.")
        if self.winner is not None:
            return ()
        if call in moves():
            legal = tuple(self._advances(color, call))
        else:
            legal = tuple(self._sorries(color) if call == lines.SORRY else self._switches(color))
        self._offered += legal
        return legal

    def apply(self, move: Move) -> None:
        if move not in self._offered:
            raise ValueError(f"Not a legal move now: {move}.")
        for way in move.journeys + move.bumps:
            self._put(way.pawn, way.destination)
        self._offered.clear()

    def _put(self, pawn: Pawn, space: Space) -> None:
        self.places[pawn] = space
        if not self.pawns_out(pawn.color):
            self.winner = pawn.color

    def _advances(self, color: int, call: Track) -> Iterator[Move]:
        route, slide, count = board.ROUTE[color], board.SLIDE[color], moves()[call]
        for origin, pawn in self._pawn_by_space(color).items():
            # The route ends at home, so the slice drops any spare steps.
            if steps := route[route.index(origin) + 1 :][:count]:
                occupant = self._occupant(steps[-1])
                if not (occupant and occupant.color == color):
                    swept = slide if steps[-1] is slide[0] else steps[-1:]
                    journey = Journey(pawn, origin, steps, swept[1:])
                    yield Move(color, call, (journey,), self._bumps(swept))

    def _sorries(self, color: int) -> Iterator[Move]:
        start = board.START[color]
        if pawn := self._pawn_by_space(color).get(start):
            for rival, space in self._on_track():
                if rival.color != color:
                    journey = Journey(pawn, start, (space,))
                    yield Move(color, lines.SORRY, (journey,), self._bumps((space,)))

    def _switches(self, color: int) -> Iterator[Move]:
        for (one, here), (other, there) in combinations(self._on_track(), 2):
            journeys = Journey(one, here, (there,)), Journey(other, there, (here,))
            yield Move(color, lines.SWITCH, journeys)

    def _bumps(self, spaces: tuple[Space, ...]) -> tuple[Journey, ...]:
        pawns = filter(None, map(self._occupant, spaces))
        return tuple(Journey(p, self.places[p], (board.START[p.color],)) for p in pawns)

    def _occupant(self, space: Space) -> Pawn | None:
        """Of a space that holds only one."""
        if space.kind in (Kind.START, Kind.HOME) or space not in self.places.values():
            return None
        return next(pawn for pawn, place in self.places.items() if place is space)

    def _pawn_by_space(self, color: int) -> dict[Space, Pawn]:
        """Pawns in start are alike, so only the first of them is offered."""
        pawns: dict[Space, Pawn] = {}
        for pawn, space in self.places.items():
            if pawn.color == color:
                pawns.setdefault(space, pawn)
        return pawns

    def _on_track(self) -> list[tuple[Pawn, Space]]:
        return [(pawn, space) for pawn, space in self.places.items() if space.kind is Kind.TRACK]
