import io
from types import SimpleNamespace

import pytest
from rich.console import Console, Group

from play.ways_in import answer, start_sorry
from simon_tools.common.facts import lines as script
from simon_tools.play.captions import Pilot
from simon_tools.play.terminal.screen import Picture
from simon_tools.play.terminal.session import Interface
from simon_tools.play.terminal.typist import Typist

CAPTIONS = dict(
    lights=0,
    held=frozenset(),
    is_speaking=False,
    title="Simon Station",
    progress={"Round": "3"},
    answers={2: "Counterattack Simon"},
    players={2: "2 players"},
    turn=1,
    pilots={0: Pilot("Padawan", 2), 1: Pilot("Droid, level three")},
    score={0: 3, 1: 10},
    words="Select game.",
    urgent_hint="",
    hint="A hint.",
    tip="A tip.",
    mistake="",
    notice="A notice.",
)


def menu(**changes):
    return Picture(SimpleNamespace(**CAPTIONS | changes), "Backspace menu", is_holding=False)


def type_keys(toy, keys, apart_ms):
    typist = Typist(toy)
    for key in keys:
        typist.type(key)
        toy.rig.wait(apart_ms)
    toy.rig.wait(1000)
    return [button for _, button, down in toy.rig.press_log if down]


def lines(picture):
    console = Console(file=io.StringIO(), width=80, height=24)
    console.print(Group(*picture) if isinstance(picture, list) else picture)
    return console.file.getvalue().splitlines()


@pytest.mark.parametrize(
    "keys",
    ["qwaslkoi", "QWASLKOI", "12345678", "1x2?349\n5ß678", "&é\"'(-è_", "&é\"'(§è!", "+ěščřžýá"],
)
def test_each_key_taps_its_button(toy, keys):
    assert type_keys(toy, keys, 100) == list(range(8))
    assert not toy.held


@pytest.mark.parametrize(("apart_ms", "presses"), [(0, 3), (33, 1), (83, 1), (110, 3), (300, 3)])
def test_key_repeat_is_one_press_and_quick_taps_are_several(toy, apart_ms, presses):
    assert type_keys(toy, "qqq", apart_ms) == [0] * presses


@pytest.mark.parametrize(("pause_ms", "repeat_ms"), [(250, 33), (500, 83), (660, 40), (660, 0)])
def test_a_key_that_is_kept_down_counts_once(toy, pause_ms, repeat_ms):
    typed = [("q", pause_ms), *[("q", repeat_ms)] * 20, ("w", 300), ("w", 50), ("a", 1000)]
    typist = Typist(toy)
    for key, ms in typed:
        typist.type(key)
        toy.rig.wait(ms)
    assert [button for _, button, down in toy.rig.press_log if down] == [0, 1, 1, 2]
    assert not toy.held


def test_space_holds_a_chord(toy):
    toy.rig.next_line("Select game.")
    type_keys(toy, " ws", 300)
    assert toy.held == {1, 3}
    assert toy.rig.next_line("Louder.", "Use the Force?").text == "Louder."


def test_space_again_lets_go(toy):
    assert type_keys(toy, " ws ", 300) == [1, 3]
    assert not toy.held


def test_the_screen_fits_80_by_24_and_holds_still():
    full, bare = lines(menu()), lines(menu(words="", hint="", answers={}))
    assert len(full) == len(bare) <= 24
    for words in (
        "Counterattack",
        "Select game.",
        "Federation: 10  YOUR TURN",
        "2 players",
        "A notice.",
        "Round 3",
        "Padawan ♥ ♥ ─",
        "Droid, level three",
        "A tip.",
    ):
        assert words in "\n".join(full)


def test_a_light_shows_without_color():
    assert not any("█" in line for line in lines(menu()))
    lit = next(line for line in lines(menu(lights=1 << 5)) if "█" in line and "K" in line)
    assert lit.split("█")[1].split() == ["●", "K"]


def test_m_opens_more_and_backspace_returns_even_while_holding(toy):
    interface = Interface(toy)
    answer(toy, script.SELECT_GAME)
    for key, question in (("m", script.MORE), ("KEY_BACKSPACE", script.SELECT_GAME)):
        interface.type(" ")
        interface.type(key)
        toy.rig.wait(2000)
        assert (toy.state.question, interface.picture().is_holding) == (question, False)


def test_each_rules_page_fits_the_screen_whole(toy):
    interface = Interface(toy)
    interface.type("?")
    for _ in range(8):
        page = interface.picture()
        shown = lines(page)
        assert len(shown) <= 24
        last = interface.commands.rules.paragraphs[-1]
        assert last in " ".join(" ".join(shown).split())
        interface.type("KEY_RIGHT")
    interface.type("KEY_ESCAPE")
    assert (interface.commands.is_paused, toy.is_wanted) == (False, True)


def test_esc_asks_before_it_ends_a_board_game(toy):
    interface = Interface(toy)
    start_sorry(toy)
    interface.type("KEY_ESCAPE")
    assert "Quit in the middle of a game?" in "".join(lines(interface.picture()))
    interface.type("KEY_ESCAPE")
    assert (interface.commands.is_paused, toy.is_wanted) == (False, True)
    interface.type("KEY_ESCAPE")
    interface.type("KEY_ENTER")
    assert not toy.is_wanted
