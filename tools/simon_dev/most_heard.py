"""Plays every game, and writes down how often each line is heard, for `simon record`."""

import json
from collections import Counter, defaultdict
from itertools import product

from simon_tools.common.facts import layout
from simon_tools.record.folder import MOST_HEARD
from simon_tools.sim.bench.bench import Bench
from simon_tools.sim.rig.people import CHILD, PARENT
from simon_tools.sim.rig.players import GAMES, Match, Players
from simon_tools.sim.rig.rig import Rig
from simon_tools.sim.rig.senses import Words
from simon_tools.voice import joining

_SITTINGS, _BATTLES = 12, 3
_PAIRS = list(product((CHILD, PARENT), repeat=2))
_HOUR_US = 3_600_000_000


def _sitting(game: str, seed: int) -> Rig[Bench]:
    """People turn on a new toy, pick the game, and play. At a table, just once."""
    rig = Rig(Bench(seed))
    players = Players(rig, Match(game, 2 + seed % 3), seed, people=_PAIRS[seed % len(_PAIRS)])
    rig.pico.power_on()
    players.play()
    for _ in range(0 if players.joined else _BATTLES - 1):
        rig.hear_out()
        rig.tap(layout.GREEN)  # YES, to "Try again?"
        GAMES[game].play(players)
    rig.pico.cut_power()
    return rig


def times_an_hour() -> dict[str, float]:
    """By clip, with the hour shared equally between the games. A score counts as its words."""
    basics = set(joining.basic_clips())
    times: defaultdict[str, float] = defaultdict(float)
    for game in GAMES:
        rigs = [_sitting(game, seed) for seed in range(_SITTINGS)]
        share = _HOUR_US / len(GAMES) / sum(rig.now_us for rig in rigs)
        said = [cue.line for rig in rigs for cue in rig.senses.cues if isinstance(cue, Words)]
        pieces = Counter(piece for line in said for piece in joining.pieces(line, basics))
        for clip in basics & pieces.keys():
            times[joining.name_of(clip)] += pieces[clip] * share
    return {name: round(times[name], 1) for name in sorted(times)}


if __name__ == "__main__":
    MOST_HEARD.write_text(json.dumps(times_an_hour()) + "\n", encoding="utf-8")
