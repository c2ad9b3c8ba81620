from operator import truediv
from statistics import mean

import pytest

from simon_dev.balance.sorry import simulate
from simon_tools.common.facts import layout
from simon_tools.sim.rig.people import logistic

PAIR = layout.RED, layout.YELLOW


def test_memory_fails_as_patterns_grow():
    assert logistic(1, span=7) < 0.01
    assert logistic(7, span=7) == 0.5
    assert logistic(13, span=7) > 0.99


@pytest.mark.parametrize("colors", [PAIR, layout.CLOCKWISE[1:], layout.CLOCKWISE])
def test_every_seat_wins_some_games(colors):
    shares = simulate(colors, 25, seed=1, span=7).percent_won
    assert (len(shares), min(shares) > 0, sum(shares)) == (len(colors), True, 100)


def test_seed_decides_the_games():
    first, again, other = (simulate(PAIR, 3, seed, span=7) for seed in (1, 1, 2))
    assert first == again != other


def test_poor_memory_takes_more_turns_but_shorter_ones():
    poor, good = (simulate(PAIR, 20, 1, span) for span in (1, 12))
    assert mean(poor.turns) > 1.5 * mean(good.turns)
    assert max(map(truediv, poor.minutes, poor.turns)) < min(map(truediv, good.minutes, good.turns))
