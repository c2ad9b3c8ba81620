"""How long games of Simon Sorry! last, and whether any seat is favored.

The bench would be too slow, so the firmware's own game file is played against a model of the
table. Turn order, the pattern and the calls are the firmware's. Only the players are modeled here.
"""

import statistics
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

import rich
from rich import box
from rich.table import Table

from simon_tools.common.facts import COLOR_NAMES, track_of
from simon_tools.common.progress import progress
from simon_tools.sim.bench.bench import Bench
from simon_tools.sim.rig.people import logistic
from simon_tools.sorry.board import CLOCKWISE
from simon_tools.sorry.referee import Referee
from simon_tools.sorry.strategy import choose_move

_SHORTEST_MINUTES_FOR_TWO = 10
_LONGEST_MINUTES_FOR_FOUR = 40
_MOST_POINTS_FROM_EVEN = 3

# Estimates, in seconds, for a brisk table with no chat.
_ANSWER = 2.0  # the toy names a color, and that player presses it
_BEFORE_PATTERN = 0.8
_WATCH_SIGNAL, _PRESS_SIGNAL = 0.45, 0.6
_CALL = 1.5
_MOVE_PAWN, _LOSE_TURN = 5.0, 2.0

# A seating without green is one of these, turned.
SEATINGS = tuple(
    (CLOCKWISE[0], *others) for count in (1, 2, 3) for others in combinations(CLOCKWISE[1:], count)
)


class Results(NamedTuple):
    turns: list[int]  # of each game
    minutes: list[float]
    percent_won: list[float]  # by each seat

    def missed_targets(self) -> list[str]:
        seats, minutes, missed = len(self.percent_won), statistics.median(self.minutes), []
        if seats == 2 and minutes < _SHORTEST_MINUTES_FOR_TWO:
            missed.append(f"the median game is under {_SHORTEST_MINUTES_FOR_TWO} minutes")
        if seats == 4 and minutes > _LONGEST_MINUTES_FOR_FOUR:
            missed.append(f"the median game is over {_LONGEST_MINUTES_FOR_FOUR} minutes")
        if self.points_from_even() > _MOST_POINTS_FROM_EVEN:
            missed.append(f"a seat is over {_MOST_POINTS_FROM_EVEN} points from even")
        return missed

    def points_from_even(self) -> float:
        return max(abs(percent - 100 / len(self.percent_won)) for percent in self.percent_won)


def report(games: int, seed: int, span: float) -> list[str]:
    """Prints the table, and returns the targets that were missed."""
    headings = "Seats", "Turns", "Minutes", "80% last", "Wins by seat, %"
    table = Table(*headings, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    missed, worst = [], 0.0
    for colors in progress(SEATINGS, "Playing"):
        seating = ", ".join(COLOR_NAMES[color] for color in colors)
        results = simulate(colors, games, seed, span)
        deciles = statistics.quantiles(results.minutes, n=10, method="inclusive")
        table.add_row(
            seating,
            f"{statistics.median(results.turns):.0f}",
            f"{statistics.median(results.minutes):.1f}",
            f"{deciles[0]:.0f}-{deciles[-1]:.0f}",
            ", ".join(f"{percent:.1f}" for percent in results.percent_won),
        )
        missed += [f"Missed with {seating}: {target}." for target in results.missed_targets()]
        worst = max(worst, results.points_from_even())
    print(f"Medians of {games:,} simulated games a seating, memory span {span:g}, seed {seed}.")
    rich.print(table)
    print(f"The seat furthest from an even share is {worst:.1f} points from it.")
    return missed


def simulate(colors: Sequence[int], games: int, seed: int, span: float) -> Results:
    """`span` is the length that a player gets right half the time."""
    random = Random(f"{seed} {colors}")  # no two seatings share their luck
    bench = Bench(random.getrandbits(30))  # for the firmware's own dice
    bench.power_on(lambda firmware: firmware.load("simon.games.sorry"))
    bench.run_until(1)
    game = bench.importer.load("simon.games.sorry")
    tables = [_ModelTable(colors, random, span, game.Claimed) for _ in range(games)]
    for table in tables:
        with suppress(StopIteration):  # the model never waits, so one step runs the whole game
            game.play(table).send(None)
    wins = Counter(table.referee.winner for table in tables)
    return Results(
        [table.turns for table in tables],
        [table.seconds / 60 for table in tables],
        [100 * wins[color] / games for color in colors],
    )


class _ModelTable:
    """Both the station and the table, as far as the game calls them."""

    def __init__(
        self, colors: Sequence[int], random: Random, span: float, claimed: type[Exception]
    ) -> None:
        self.referee = Referee(colors)
        self.players = self.referee.colors
        self.turns, self.seconds = 0, 0.0
        self._random, self._span, self._claimed = random, span, claimed

    async def gather(self, fewest: int) -> "_ModelTable":
        return self

    async def battles(self, battle: Callable[[], Awaitable[None]]) -> None:
        await battle()

    async def say(self, *lines: Any) -> None:
        """The introduction and the cheer for the winner, which are no part of a turn."""

    introduce = say

    async def summon(self, color: int) -> None:
        self.turns += 1
        self.seconds += _ANSWER

    async def show(self, sequence: Sequence[int], pad: int) -> None:
        self.seconds += _BEFORE_PATTERN + _WATCH_SIGNAL * len(sequence)

    async def hear(self, sequence: Sequence[int], pad: int) -> bool:
        length = len(sequence)
        repeated = self._random.random() < 1 - logistic(length, self._span)
        self.seconds += _PRESS_SIGNAL * (length if repeated else self._random.randint(1, length))
        return repeated

    async def give_result(self, line: Any) -> None:
        self.seconds += _CALL

    async def await_move(self, color: int, call: Any) -> None:
        move = choose_move(self.referee, color, track_of(call), self._random)
        self.seconds += _MOVE_PAWN if move else _LOSE_TURN
        if move:
            self.referee.apply(move)
        if self.referee.winner is not None:
            raise self._claimed(self.referee.winner)
