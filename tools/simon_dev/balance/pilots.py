"""Whether a Padawan's help and the droid's skills meet their targets, in battles on the bench."""

import math
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from random import Random

import rich
from rich import box
from rich.table import Table

from simon_tools.common.facts import layout, lines
from simon_tools.common.progress import progress
from simon_tools.sim.bench.bench import Bench
from simon_tools.sim.rig.people import CHILD, PARENT, Memory, Person, linear, logistic
from simon_tools.sim.rig.players import TWO_JEDI, Match, Players
from simon_tools.sim.rig.rig import Rig
from simon_tools.sim.rig.senses import Words

DUELS = {
    "Game 2": Match("challenge"),
    "Game 3": Match("counterattack"),
    **{f"Game 4, level {level}": Match("ultimate", level=level) for level in (1, 4)},
    "Quick Draw": Match("quick-draw"),
}
FAMILY_GAMES = {"Simon Sorry!": Match("sorry"), "Choose Your Color": Match("choose-your-color")}
_PADAWAN = ("padawan", "jedi")


class _Guesser(Person):
    """Presses at random until wrong, but follows the lights."""

    def recall(self, colors: Sequence[int], random: Random) -> list[int]:
        guesses = [random.choice(layout.COLORS) for _ in colors]
        wrong = [at for at, color in enumerate(colors) if guesses[at] != color]
        return guesses[: wrong[0] + 1] if wrong else guesses


class _Blank(Person):
    """Remembers nothing, and waits for the lights."""

    def recall(self, colors: Sequence[int], random: Random) -> list[int]:
        return []


@dataclass(frozen=True)
class Pairing:
    people: tuple[Person, Person]  # by pad; the one on a droid's pad only watches
    target: tuple[int, int] = (0, 100)  # the percent that Naboo, who is named first, should win
    pilots: tuple[str, str] = _PADAWAN

    def percents_won(self, match: Match, battles: int, seed: int) -> list[float]:
        """With each model of memory."""
        seeds = range(1000 * seed, 1000 * seed + battles)
        return [
            100 * sum(self._naboo_wins(match, memory, each) for each in seeds) / battles
            for memory in (linear, logistic)
        ]

    def misses(self, game: str, percent: float) -> bool:
        """Quick Draw tests no memory, so it has no target for a Padawan."""
        if game == "Quick Draw" and self.pilots == _PADAWAN:
            return False
        return not self.target[0] <= percent <= self.target[1]

    def _naboo_wins(self, match: Match, memory: Memory, seed: int) -> bool:
        """At a table, whether the first to join does."""
        rig = Rig(Bench(seed))
        rig.pico.power_on()
        people = [replace(person, memory=memory) for person in self.people]
        players = Players(rig, replace(match, pilots=self.pilots), seed, people=people)
        players.play()
        rig.pico.end_run()
        first = lines.COLOR_WINS[players.joined[0]] if players.joined else lines.WINS[layout.NABOO]
        return any(isinstance(cue, Words) and cue.line == first for cue in rig.senses.cues)


def _against_droid(person: Person, skill: int, target: tuple[int, int] = (0, 100)) -> Pairing:
    return Pairing((person, person), target, ("jedi", f"droid{skill}"))


PAIRINGS = {
    "Jedi child, parent": Pairing((CHILD, PARENT), pilots=TWO_JEDI),
    "Padawan child, parent": Pairing((CHILD, PARENT), (30, 60)),
    "the same, close hands": Pairing((Person(4, 500, 400), Person(7, 400, 300)), (30, 60)),
    "the same, far hands": Pairing((Person(4, 1000, 900), Person(7, 300, 200)), (30, 60)),
    "guessing Padawan, parent": Pairing((_Guesser(0), PARENT), (0, 10)),
    "blank Padawan, parent": Pairing((_Blank(0), PARENT), (0, 10)),
    "child, droid 1": _against_droid(CHILD, 1, (60, 100)),
    "child, droid 2": _against_droid(CHILD, 2),
    "child, droid 3": _against_droid(CHILD, 3),
    "parent, droid 2": _against_droid(PARENT, 2),
    "parent, droid 3": _against_droid(PARENT, 3),
    "parent, droid 4": _against_droid(PARENT, 4, (0, 40)),
}
FAMILY_PAIRINGS = {
    "Jedi child, parent": Pairing((CHILD, PARENT), pilots=TWO_JEDI),
    "Padawan child, parent": Pairing((CHILD, PARENT), (30, 50)),
    "guessing Padawan, parent": Pairing((_Guesser(0), PARENT), (0, 10)),
}


def report(battles: int, seed: int) -> list[str]:
    """Prints the tables, and returns the targets that were missed."""
    rough_battles = math.ceil(battles / 5)  # enough where the target is wide
    print(
        "Percent of simulated battles won by the pilot named first, with linear/logistic memory: "
        f"{battles:,} for a Padawan child, {rough_battles:,} for others, seed {seed}."
    )
    missed = []
    for games, pairings in ((DUELS, PAIRINGS), (FAMILY_GAMES, FAMILY_PAIRINGS)):
        table = Table("Pilots", *games, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
        for name, pairing in progress(list(pairings.items()), "Playing"):
            lowest, highest = pairing.target
            count = battles if lowest > 0 and highest < 100 else rough_battles
            play = partial(pairing.percents_won, battles=count, seed=seed)
            with ProcessPoolExecutor() as pool:
                shares = dict(zip(games, pool.map(play, games.values()), strict=True))
            table.add_row(name, *("{:.0f}/{:.0f}".format(*shares[game]) for game in games))
            missed += [
                f"Missed with {name}: {game} is not {lowest}-{highest}%."
                for game in games
                if any(pairing.misses(game, percent) for percent in shares[game])
            ]
        rich.print(table)
    return missed
