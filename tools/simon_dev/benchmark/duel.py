"""What only Simon Station has: races, with both pads at once."""

from collections.abc import Iterable
from itertools import chain, product, starmap

from simon_dev.benchmark.figures import Figures, Row, hardest, spread
from simon_dev.benchmark.subject import Subject
from simon_tools.common.facts import Track, layout, lines, scores
from simon_tools.sim.rig.senses import Words

_EASY_RATE = 10
_RATES = (16, 33, 40, 50)
_LEADS_MS = (1, 0.5, 0.4, 0.3)
_TIES_US = (0, 100, 200)
_PADS = (layout.NABOO, layout.TRADE)


class Races:
    """Ultimate Simon at level 4, where both pilots press alike but for a lead."""

    def __init__(self, toy: Subject) -> None:
        self._toy = toy
        self.us_to_lights: list[int] = []  # for each signal of every race, the slower pad's
        toy.pick_level_4("ultimate")

    def run(self, leader: int, lead_us: int, rate: float = _EASY_RATE) -> int | Track | None:
        """The pad that scored, or else what the toy said."""
        toy = self._toy
        colors = toy.next_round().colors
        toy.next_line(lines.FIRE)
        toy.hear_out()
        times = toy.roll_times(colors, rate)
        pairs = [
            ((at, 4 * leader + color), (at + lead_us, 4 * layout.other(leader) + color))
            for at, color in zip(times, colors, strict=True)
        ]
        for at, button in chain(*pairs):
            toy.tap_at(at, button, 500 / rate)
        for at in times[::-3]:
            toy.collect_around(at)
        toy.wait_till(times[-1] + 20_000)
        if rate == _EASY_RATE:  # faster, a light may stay on from one press to the next
            self.us_to_lights += [max(starmap(toy.us_to_light, pair)) for pair in pairs]
        verdict = toy.next_cue()
        if isinstance(verdict, Words) and verdict.line == lines.DROID_CHIRP:
            verdict = toy.next_cue()
        line = verdict.line if isinstance(verdict, Words) else None
        return scores()[line].scorer if line in scores() else line

    def is_dead_heat(self, leader: int, lead_us: int, rate: float = _EASY_RATE) -> bool:
        return bool(self.run(leader, lead_us, rate) == lines.DEAD_HEAT)


def measure_both_pads(toy: Subject) -> Figures:
    races = Races(toy)

    def lights(leads_us: Iterable[int]) -> str:
        races.us_to_lights.clear()
        for lead_us, pad in product(leads_us, _PADS):
            races.run(pad, lead_us)
        return spread(races.us_to_lights)

    return {
        Row.BOTH_LIGHTS: lights([0] * 4),
        Row.SECOND_LIGHT: lights((10, 25, 40, 50, 75, 100, 150, 200)),
    }


def measure_races(toy: Subject) -> Figures:
    races = Races(toy)

    def keeps_up(rate: float) -> bool:
        # A dead heat shows that every press of both pilots counted, once and in order.
        return all(races.is_dead_heat(pad, 100, rate) for pad in _PADS)

    def wins(lead_ms: float) -> bool:
        return all(races.run(pad, round(lead_ms * 1000)) == pad for pad in _PADS * 2)

    ties = [races.is_dead_heat(pad, lead_us) for lead_us in _TIES_US for pad in _PADS * 2]
    return {
        Row.DEAD_HEAT: f"{sum(ties)} of {len(ties)}",
        Row.LEAD: hardest(_LEADS_MS, wins, " ms"),
        Row.RATE_BOTH: hardest(_RATES, keeps_up),
    }
