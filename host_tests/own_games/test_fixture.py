"""The public `toy` fixture."""

import inspect
import re
import subprocess
import sys

import pytest

from own_games.examples import REFERENCE, game, save, save_example
from simon_tools.testing.toy import Toy

Failed = pytest.fail.Exception


@pytest.fixture
def start(toy, tmp_path):
    def start(*body, top="", **options):
        toy.start(save(tmp_path, {"mine.py": game(*body, top=top)}) / "mine.py", **options)

    return start


@pytest.mark.install
def test_the_manuals_example_passes_and_a_crash_fails_at_its_file_and_line(tmp_path):
    folder = save_example(tmp_path / "my_games")
    test = "def test_it(toy):\n    toy.start('bad.py')\n    toy.hear('Select game.')\n"
    save(folder, {"bad.py": game("await station.pause(500)", "1 / 0"), "test_bad.py": test})
    command = [sys.executable, "-m", "pytest", "-p", "simon_tools.testing.plugin", "my_games"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "1 failed, 1 passed" in said
    assert "bad.py, line 6: ZeroDivisionError" in said
    assert "test_bad.py:3: Failed" in said
    assert "recovery" not in said


def test_the_plugin_imports_nothing_else_of_ours():
    show = "import sys, simon_tools.testing.plugin; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", show], text=True).split()
    ours = {name for name in loaded if name.startswith(("simon", "numpy", "greenlet"))}
    assert ours == {"simon_tools", "simon_tools.testing", "simon_tools.testing.plugin"}


def test_the_manual_lists_all_that_is_public_with_its_arguments():
    listed = dict(re.findall(r"`toy\.(\w+)\((.*?)\)`", REFERENCE))
    own = {name for name in vars(Toy) if name[0] != "_"} - {"wire", "put_away"}
    assert own | {"wait"} == set(listed)  # the rest is the rig's
    for name, arguments in listed.items():
        _, *parameters = inspect.signature(getattr(Toy, name)).parameters.values()
        plain = [str(each.replace(annotation=each.empty)) for each in parameters]
        assert ", ".join(plain).replace("'", '"') == arguments


def test_lights_tone_time_and_held_buttons(toy, start):
    start(
        "station.light(0x82)",
        "station.tone(1000)",
        "press = await station.next_press()",
        "await station.pause(2000, listening=True)",
        "await station.say(script.number((press.released_at - press.at) // 100_000))",
    )
    assert (toy.lights(), toy.lights("trade")) == (["red"], ["blue"])
    assert toy.tone() == pytest.approx(1000, rel=0.01)
    began = toy.now_ms()
    toy.hold("green", pad="trade")
    toy.wait(750)
    toy.release("green", pad="trade")
    assert toy.now_ms() == pytest.approx(began + 750)
    assert toy.hear() == "Seven."
    assert toy.said() == ["Seven."]


def test_a_seed_gives_its_own_game_every_time(toy, tmp_path):
    def played(seed):
        toy.start(save_example(tmp_path) / "reverse.py", seed=seed)
        for _ in range(4):
            toy.press(*reversed(colors := toy.watch()))
        return colors

    assert played(1) == played(1) != played(2)


def test_lines_that_share_a_tune_or_have_none_are_told_apart(toy, start):
    own = "script.Line('Other.', 'a'), script.Line('Quiet.', ''), script.Line('Long.', 'a..A')"
    start(f"await station.say(NAME, {own}, script.STAR_WARS_SIMON)")
    toy.hear("Select game.")
    assert toy.said()[:-1] == ["Mine.", "Other.", "Quiet.", "Long.", "Star Wars Simon."]


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        ("await station.say('Hello')", "line 6: TypeError: the toy can say only a script.Line"),
        ("await station.say(NAME.words[0].tune)", "line 6: AttributeError"),
        ("while True: pass", "line 6: the toy hangs here"),
        ("for _ in range(10**12): pass", "line 6: the toy hangs here"),
        ("import neopixel", "line 6: this cannot run on a PC"),
        ("raise BaseException", "line 6: BaseException"),
        ("await station.say(script.Line(7, 'a'))", "line 6: TypeError: a line's words"),
        ("await station.say(script.Line('Oh.', 'aa', (1,)))", "line 6: TypeError: a line takes"),
        ("await station.show(['red'], 0)", "line 6: TypeError"),
    ],
)
def test_a_crash_fails_the_test_where_it_is(toy, start, mistake, told):
    start("await station.pause(500)", mistake)
    with pytest.raises(Failed, match=re.escape(told)):
        toy.hear("Select game.", within_ms=7000)


def test_times_may_have_fractions_as_in_a_game_that_speeds_up(toy, start):
    start(
        "await station.pause(100.4)",
        "await station.flash(1, 1000, 100.4)",
        "await station.next_press(within_ms=100.4)",
        "await station.next_press(by=station.now() + 1e5)",
        "await station.wait(station.now() + 0.5)",
        "station.set_tempo(100.4, 100.4, 100.4)",
        "await station.show([0, 1], 0)",
        "await station.hear([0], 0)",
        "await station.say(NAME)",
    )
    toy.hear("Mine.")
    assert toy.now_ms() == pytest.approx(26 + 400 + 800 + 400, abs=20)


def test_a_loop_that_watches_the_clock_ends(toy, start):
    start("end = station.now() + 300_000", "while station.now() < end: pass")
    toy.hear("Select game.", within_ms=1000)


@pytest.mark.parametrize(
    ("move", "told"),
    [
        (lambda toy: toy.hear("Bravo!", within_ms=3000), "say 'Bravo!' within 3 s. It said: Mine."),
        (lambda toy: toy.watch(within_ms=500), "did not play a sequence"),
        (lambda toy: toy.see("trade", within_ms=200), "did not light the trade pad"),
        (lambda toy: toy.answer("Mine."), "did not offer the answer 'Mine.'"),
        (lambda toy: toy.press("pink"), "'pink' is no color. Choose from 'green'"),
        (lambda toy: toy.press("red", pad=1), "1 is no pad"),
        (lambda toy: toy.start("nowhere.py"), "There is no file nowhere.py"),
        (lambda toy: toy.start("samples/dice.py", naboo="sith"), "'sith' is no pilot"),
        (lambda toy: toy.start("samples/dice.py", naboo="droid", trade="droid"), "One side"),
    ],
)
def test_a_wrong_call_or_a_vain_wait_says_so(toy, start, move, told):
    start("await station.say(NAME)", "await station.next_press()")
    with pytest.raises(Failed, match=re.escape(told)):
        move(toy)


def test_a_game_that_cannot_load_fails_at_start(toy, start):
    with pytest.raises(Failed, match=r"Begin with toy\.start"):
        toy.watch()
    with pytest.raises(Failed, match=r"mine\.py, line 3: NameError"):
        start(top="oops")


def test_tones_that_sound_like_a_tune_are_no_line(toy, tmp_path):
    body = "await station.flash(0, 523, 400); await station.flash(0, 784, 400)"
    toy.start(save(tmp_path, {"mine.py": game(body + "; await station.pause(9000)")}) / "mine.py")
    toy.wait(5000)
    assert toy.said() == []


def test_a_game_is_for_one_unless_it_says_otherwise(toy, tmp_path):
    source = game("await station.next_press(); await station.say(NAME)", top="other = BOTH = 2")
    toy.start(save(tmp_path, {"mine.py": source}) / "mine.py", naboo="droid")
    toy.wait(9000)
    assert toy.said() == []
    toy.press("red")
    assert toy.said()[0] == "Mine."
