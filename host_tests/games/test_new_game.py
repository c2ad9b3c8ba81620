"""The manual's pages on writing a game: they tell the truth, and earlier ones' games still play."""

import inspect
import re
import subprocess

import pytest

from own_games.examples import EXAMPLES, GAME, GUIDE, REFERENCE, TEST, listings, save
from releases import RELEASE_1_1
from simon_tools.common.facts import layout, script
from simon_tools.own_games.calls import offered


def test_the_example_of_release_1_0_plays_from_a_folder(toy):
    toy.start("release_1_0_reverse.py")
    toy.answer("No.")
    for _ in range(6):
        toy.press(*reversed(toy.watch()))
    toy.hear("Congratulations!")


def test_the_game_and_test_of_release_1_1_pass_unchanged(toy, tmp_path, monkeypatch):
    show = ["git", "show", f"{RELEASE_1_1.commit}:docs/new-game.md"]
    game, test = listings(subprocess.check_output(show, cwd=EXAMPLES, encoding="utf-8"))
    monkeypatch.setattr(toy, "_folders", [save(tmp_path, {"reverse.py": game})])
    exec(test, names := {})
    names["test_six_sequences_backwards_win"](toy)
    assert toy.said()[-1] == "Congratulations!"


def test_the_guide_prints_what_simon_new_writes():
    folder = EXAMPLES / "reverse"
    assert [(folder / name).read_text() for name in ("reverse.py", "test_reverse.py")] == [
        GAME,
        TEST,
    ]


def first_column(heading):
    """What a table of the reference has in code type, left of its explanations."""
    table = REFERENCE.partition(f"| {heading} |")[2].partition("\n\n")[0]
    return re.findall(r"`(.*?)`", " ".join(re.findall(r"^\| (.*?) \|", table, re.MULTILINE)))


def is_as_written(owner, written):
    """Whether it has the `await`, the parameters and the defaults of the firmware's call."""
    is_awaited, name, parameters = re.fullmatch(r"(await )?(\w+)(?:\((.*)\))?", written).groups()
    real = getattr(owner, name)
    if parameters is None:
        return True
    shown = inspect.signature(eval(f"lambda {parameters}: 0", dict(vars(layout))))
    real_ones = [
        each for each in inspect.signature(real).parameters.values() if each.name != "self"
    ]
    return (bool(is_awaited), list(shown.parameters.values())) == (
        inspect.iscoroutinefunction(real),
        [each.replace(annotation=each.empty) for each in real_ones],
    )


TAUGHT = [a + b for a, b in re.findall(r"^\| `(await )?station\.(.*?)`", GUIDE, re.MULTILINE)]


@pytest.mark.parametrize(
    ("kind", "written", "private"),
    [
        ("station", TAUGHT + first_column("On `station`"), set()),
        ("race", first_column("On a `race`"), set()),
        ("table", [each for each in first_column("On a `table`") if "(" in each], {"join"}),
    ],
)
def test_each_call_is_listed_once_as_the_firmware_has_it(kind, written, private):
    owner = getattr(offered(), kind)
    names = [re.search(r"(\w+)\(", each)[1] for each in written]
    assert sorted(names) == [n for n in dir(owner) if n[0] != "_" and n not in private]
    assert [each for each in written if not is_as_written(owner, each)] == []


@pytest.mark.parametrize("wrong", ["say(*lines, blink_missed=False)", "tone(pitch)", "tone(hz=0)"])
def test_a_call_that_is_written_wrongly_is_found(wrong):
    assert not is_as_written(offered().station, wrong)


@pytest.mark.parametrize("name", first_column("In `simon.station`"))
def test_each_module_has_what_is_listed(name):
    row = re.search(rf"^\| `{name}` \|(.*)", REFERENCE, re.MULTILINE)[1]
    written = [each for each in re.findall(r"`(.*?)`", row) if "." not in each]
    module = offered().modules[f"simon.station.{name}"]
    assert written
    assert [each for each in written if not is_as_written(module, each)] == []


def test_every_line_is_named():
    section = REFERENCE.partition("## Lines")[2].partition("## ")[0]
    named = " ".join(re.findall(r"\| `([A-Z_ ]+)` \|", section)).split()
    lines = [
        name
        for name, value in vars(script).items()
        if isinstance(value[0] if isinstance(value, tuple) else value, script.Line)
    ]
    assert sorted(named) == sorted(lines)
