import json

import pytest

from own_games.examples import game
from play.ways_in import BLUE, GREEN, YELLOW, answer, pick_more, repeat_rounds, start_star_wars
from simon_tools.common.facts import lines
from simon_tools.play.live_toy import LiveToy
from simon_tools.play.shared_folder import SharedFolder
from simon_tools.sim.bench.bench import Bench


def open_toy(folder):
    toy = LiveToy(Bench(flash=SharedFolder(folder)))
    answer(toy, lines.SELECT_GAME)
    return toy


def reach(toy, rounds):
    repeat_rounds(toy, rounds)
    answer(toy, lines.TRY_AGAIN)


def turn_down(toy):
    toy.press("one", GREEN)
    toy.press("other", YELLOW)
    toy.rig.wait(600)
    toy.put_down()


def saved(folder):
    return json.loads((folder / "saved.json").read_text())


def test_toys_that_are_open_together_keep_each_others_records_and_volume(data_folder):
    turn_down(open_toy(data_folder))
    best, worse, endless, quiet = (open_toy(data_folder) for _ in range(4))
    start_star_wars(best)
    reach(best, 6)
    usual = saved(data_folder)["volume"]
    turn_down(quiet)
    pick_more(endless, GREEN)
    answer(endless, lines.USE_THE_FORCE, YELLOW)
    reach(endless, 5)
    start_star_wars(worse)
    reach(worse, 5)
    stored = saved(data_folder)
    assert (stored["records"], stored["volume"]) == ({"star_wars": 6, "endless": 5}, usual - 1)


def test_a_damaged_file_is_set_aside_once(data_folder):
    data_folder.mkdir()
    (data_folder / "saved.json").write_text("{oops")
    first, second = open_toy(data_folder), open_toy(data_folder)
    start_star_wars(first)
    reach(first, 5)
    turn_down(second)
    assert saved(data_folder)["records"]["star_wars"] == 5
    assert (data_folder / "saved-damaged.json").read_text() == "{oops"


def test_any_change_is_merged_whatever_the_file_holds(data_folder):
    first, second = SharedFolder(data_folder), SharedFolder(data_folder)
    time = "games/moles.py shortest time padawan"
    base = {"version": 1, "pilot": "jedi", "records": {time: 50, "cleared": 3, "anew": 9}}
    first.write("saved.json", json.dumps(base).encode())
    first.read("saved.json")
    second.read("saved.json")
    for folder, change in (
        (first, {"pilot": "padawan", "records": {time: 30, "anew": 9}}),
        (second, {"records": {time: 40, "cleared": 3, "anew": 5, "new": 2}}),
    ):
        folder.write("saved.json.new", json.dumps(base | change).encode())
        folder.rename("saved.json.new", "saved.json")
    records = {time: 30, "anew": 5, "new": 2}
    assert saved(data_folder) == base | {"pilot": "padawan", "records": records}


@pytest.mark.parametrize(
    ("text", "kept_as"),
    [('{"version": 99}', "saved.json"), ("{oops", "*damaged*"), ("[]", "*damaged*")],
)
def test_a_file_that_turns_up_while_the_toy_is_open_is_not_lost(data_folder, text, kept_as):
    data_folder.mkdir()
    toy = open_toy(data_folder)
    (data_folder / "saved.json").write_text(text)
    turn_down(toy)
    assert [path.read_text() for path in data_folder.glob(kept_as)] == [text]
    assert ("volume" in saved(data_folder)) == (kept_as != "saved.json")


def scoring(folder, kind, score):
    text = game(f"station.beats_record({score})", top=f"RECORD = {kind!r}")
    return LiveToy(Bench(flash=SharedFolder(folder), files={"games/mine.py": text.encode()}))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("kind", "best", "worse", "kept"),
    [("highest", 9, 4, 9), ("lowest", 0, 4, 0), ("shortest time", 2500, 4000, 25)],
)
def test_the_better_of_two_first_records_stays(data_folder, kind, best, worse, kept, order):
    toys = [scoring(data_folder, kind, score) for score in (best, worse)[::order]]
    for toy in toys:
        answer(toy, lines.SELECT_GAME)
    for toy in toys:
        pick_more(toy, BLUE)
        toy.put_down()
    assert list(saved(data_folder)["records"].values()) == [kept]


def test_a_games_own_files_are_not_merged(data_folder):
    flash = SharedFolder(data_folder)
    flash.mkdir("new")
    flash.write("new/best.json", b"[1]")
    flash.write("new/best.json.new", b"[2]")
    flash.rename("new/best.json.new", "new/best.json")
    flash.rename("new", "old")
    assert (flash.names("old"), flash.read("old/best.json")) == (["best.json"], b"[2]")
