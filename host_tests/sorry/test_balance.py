from itertools import combinations
from statistics import median

import pytest

from simon_dev.balance.__main__ import main
from simon_dev.balance.sorry import SEATINGS, Results, simulate
from simon_tools.common.facts import layout


@pytest.mark.parametrize(
    ("wins", "minutes", "missed"),
    [
        ((53, 47), 10, []),
        ((50, 50), 9.9, ["the median game is under 10 minutes"]),
        ((54, 46), 10, ["a seat is over 3 points from even"]),
        ((25, 25, 25, 25), 40, []),
        ((25, 25, 25, 25), 40.1, ["the median game is over 40 minutes"]),
        ((26, 26, 27, 21), 20, ["a seat is over 3 points from even"]),
    ],
)
def test_targets(wins, minutes, missed):
    assert Results([1], [minutes], wins).missed_targets() == missed


def test_seatings_cover_every_way_to_sit_but_for_a_turn_of_the_board():
    def gaps(colors):
        return tuple(layout.CLOCKWISE.index(c) - layout.CLOCKWISE.index(colors[0]) for c in colors)

    every = {gaps(seats) for n in (2, 3, 4) for seats in combinations(layout.CLOCKWISE, n)}
    assert sorted(map(gaps, SEATINGS)) == sorted(every)


def test_firmwares_odds_give_games_of_the_intended_length():
    pair, four = (simulate(colors, 40, seed=1, span=7) for colors in (SEATINGS[0], SEATINGS[-1]))
    assert 10 <= median(pair.minutes) < median(four.minutes) <= 40


def test_command_reports_each_seating_and_fails_on_a_missed_target(capsys):
    assert (
        main(["--games", "3", "--only", "sorry"]) == 1
    )  # three games cannot be shared evenly by two
    report = capsys.readouterr().out
    assert "3 simulated games" in report
    assert "green, blue, yellow" in report
    assert "Missed with green, red: a seat is over 3 points from even." in report


@pytest.mark.parametrize("arguments", [["--games", "0"], ["--span", "nan"], ["--seed", "x"]])
def test_bad_option_is_named(arguments, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert arguments[0] in capsys.readouterr().err.splitlines()[-1]
