"""A small sample of what `make balance` measures."""

from statistics import mean

import pytest

from simon_dev.balance import pilots
from simon_dev.balance.__main__ import main
from simon_dev.balance.pilots import DUELS, FAMILY_GAMES, FAMILY_PAIRINGS, PAIRINGS

PADAWAN = "Padawan child, parent"


@pytest.mark.balance
@pytest.mark.parametrize("game", ["Game 2", "Game 3", "Game 4, level 1"])
@pytest.mark.parametrize(
    ("name", "battles", "lowest", "highest"),
    [
        ("Jedi child, parent", 10, 0, 20),
        ("Padawan child, parent", 40, 30, 60),
        ("guessing Padawan, parent", 10, 0, 10),
        ("child, droid 1", 10, 60, 100),
        ("parent, droid 4", 10, 0, 40),
    ],
)
def test_the_share_of_wins(game, name, battles, lowest, highest):
    assert lowest <= mean(PAIRINGS[name].percents_won(DUELS[game], battles, seed=1)) <= highest


@pytest.mark.parametrize(
    ("percent", "misses"), [(29.9, True), (30, False), (60, False), (61, True)]
)
def test_the_padawans_target(percent, misses):
    assert PAIRINGS[PADAWAN].misses("Game 2", percent) == misses


@pytest.mark.balance
def test_the_command_fails_on_a_missed_target(capsys, monkeypatch):
    monkeypatch.setattr(pilots, "PAIRINGS", {PADAWAN: PAIRINGS[PADAWAN]})
    monkeypatch.setattr(pilots, "FAMILY_PAIRINGS", {})
    assert main(["--only", "pilots", "--games", "10"]) == 1  # 0% or 100%
    report = capsys.readouterr().out
    assert "Missed with Padawan child, parent: Game 2 is not 30-60%." in report


@pytest.mark.balance
@pytest.mark.parametrize(("game", "battles"), [("Simon Sorry!", 30), ("Choose Your Color", 80)])
def test_a_small_child_wins_a_fair_share_of_the_family_games(game, battles):
    shares = FAMILY_PAIRINGS[PADAWAN].percents_won(FAMILY_GAMES[game], battles, seed=1)
    assert 30 <= mean(shares) <= 50
