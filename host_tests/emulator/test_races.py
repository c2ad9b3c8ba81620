"""Close races on the built image, slowed by flash cache misses as on a real Pico."""

import pytest

from simon_dev.benchmark.duel import Races
from simon_dev.benchmark.subject import STATION, Subject
from simon_tools.common.facts import layout

pytestmark = pytest.mark.emulator

PADS = [layout.NABOO, layout.TRADE] * 3


@pytest.fixture
def races():
    return Races(Subject(STATION, seed=1))


def test_an_exact_tie_is_a_dead_heat(races):
    assert all(races.is_dead_heat(pad, lead_us=0) for pad in PADS)


def test_a_lead_of_half_a_millisecond_wins_from_either_side(races):
    assert [races.run(pad, lead_us=500) for pad in PADS] == PADS
