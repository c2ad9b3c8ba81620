"""The heap of the built image."""

import pytest

from simon_dev.benchmark.subject import STATION, Subject
from simon_tools.common.facts import lines

pytestmark = pytest.mark.emulator


@pytest.mark.parametrize(("has_chip", "budget"), [(False, 112_000), (True, 122_000)])
def test_the_toy_keeps_to_its_budget_at_the_menu(has_chip, budget):
    subject = Subject(STATION, seed=1, has_chip=has_chip)
    subject.next_line(lines.SIMON_SORRY)
    assert budget - 20_000 < subject.heap_in_use() <= budget
