"""The heap at its fullest, and over many games."""

from simon_dev.benchmark.figures import Figures, Row, kilobytes
from simon_dev.benchmark.subject import Subject
from simon_tools.common.facts import layout
from simon_tools.sim.rig.players import GAMES, Match, Players

_MANY_GAMES = 100
_LONG_GAMES = ("challenge", "ultimate", "sorry")
_INTO_A_GAME_MS = 15_000


def measure_fullest(toy: Subject) -> Figures:
    """Some way into each game, with a Padawan and a droid, who both load code of their own."""
    readings = []
    for game in GAMES:
        Players(toy, Match(game, pilots=("padawan", "droid1")), seed=0).pick()
        toy.wait(_INTO_A_GAME_MS)
        readings.append(toy.heap_in_use())
        toy.leave_game()
    row = Row.FULLEST_HEAP if toy.chip else Row.FULLEST_CHIPLESS_HEAP
    return {row: kilobytes(max(readings))}


def measure_growth(toy: Subject) -> Figures:
    """Mostly short games, each picked from the menu, with the heap read at "Select game."."""
    # Each comes once at the start too: MicroPython keeps the names of all code that it has loaded.
    long_games = dict(zip((0, 1, 2, 20, 50, 80), _LONG_GAMES * 2, strict=True))
    heap = []
    for number in range(_MANY_GAMES):
        game = long_games.get(number, ("star-wars", "counterattack")[number % 2])
        Players(toy, Match(game), seed=number, span=2 if number in long_games else -3).play()
        toy.tap(layout.YELLOW, then_ms=700)
        heap.append(toy.heap_in_use())
    first, last = max(heap[:10]), max(heap[-10:])
    return {Row.HEAP_GROWTH: f"{last - first:+} bytes"}
