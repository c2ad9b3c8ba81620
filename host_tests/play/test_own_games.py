"""A builder's games, as the window and the terminal show them."""

import pygame
import pytest

from play.ways_in import BLUE, GREEN, Captions, answer, pick_more
from simon_tools.common.facts import lines
from simon_tools.own_games.folder import read_games
from simon_tools.play.commands import RULES
from simon_tools.play.live_toy import LiveToy
from simon_tools.play.terminal.session import Interface
from simon_tools.play.window.lettering import text
from simon_tools.play.window.scene import Scene
from simon_tools.sim.bench.bench import Bench

BACKWARDS = '''"""Repeat the signals
backwards.

- One miss and you are out.
- Have fun.
"""
from simon.station import script
from simon.station.layout import NABOO

NAME = script.Line("Backwards Simon.", "bag")

async def play(station):
    slowly, quickly = script.Line("Slowly.", "c"), script.Line("Very\\nquickly.", "e")
    await station.ask(script.Line("How fast?", "ce"), [slowly, quickly])
    await station.say(script.Line("Here we go!", "a"))
    await station.show([1, 2, 3], NABOO)
    await station.hear([3, 2, 1], NABOO)
'''


@pytest.fixture
def toy_with(tmp_path):
    def make(*sources):
        for number, source in enumerate(sources):
            (tmp_path / f"game{number}.py").write_text(source, "utf-8")
        own = read_games(tmp_path)
        return LiveToy(Bench(files=own.files), clock=lambda: 0.0, games=own)

    return make


def test_its_question_lines_round_and_rules_are_shown(toy_with):
    toy = toy_with(BACKWARDS)
    captions = Captions(toy)
    pick_more(toy, BLUE)
    assert (captions.title, captions.words) == ("Backwards Simon", "How fast?")
    assert captions.answers == {0: "Slowly", 4: "Slowly", 1: "Very quickly", 5: "Very quickly"}
    toy.rig.tap(GREEN, then_ms=800)
    assert (captions.words, captions.hint) == ("Here we go!", "Repeat the signals backwards.")
    toy.rig.next_playback()
    assert captions.progress == {"Round": "3", "Record": "none"}
    assert toy.rules.paragraphs[1:] == (
        "Repeat the signals backwards.",
        "- One miss and you are out.",
        "- Have fun.",
    )


def test_each_page_of_more_games_is_labelled(toy_with):
    toy = toy_with(*(BACKWARDS.replace("Backwards Simon", f"Game {n}") for n in range(6)))
    captions = Captions(toy)
    pick_more(toy)
    assert [captions.answers[b] for b in (0, 3, 6, 7)] == [
        "Endless Simon",
        "Game 0",
        "Game 3",
        "Next",
    ]
    toy.rig.tap(7)
    assert captions.answers == {0: "Game 4", 1: "Game 5", 6: "Back", 7: "Next"}


def test_more_games_says_how_many_play_unless_a_name_leaves_it_open(toy_with):
    games = ("Duel", 2), ("Party", 3), ("Twin", 1), ("Twin", 2)
    toy = toy_with(*(f"{BACKWARDS.replace('Backwards', n)}\nPLAYERS = {p}" for n, p in games))
    pick_more(toy)
    players = Captions(toy).players
    assert [players.get(button) for button in (3, 4, 5)] == ["2 players", "2 to 3 players", None]


def test_a_turn_that_the_game_names_shows_while_both_pads_count(toy_with):
    toy = toy_with(
        BACKWARDS.split("async")[0]
        + "PLAYERS = 2\n"
        + "async def play(station):\n"
        + "    for pad in (1, 0, 2):\n"
        + "        station.give_turn(pad)\n"
        + "        await station.next_press()\n"
    )
    pick_more(toy, BLUE)
    for turn in (1, 0, None):
        assert (Captions(toy).title, Captions(toy).turn) == ("Backwards Simon", turn)
        toy.rig.tap(GREEN)


def test_a_mistake_is_shown_with_its_file_and_line(toy_with):
    toy = toy_with(BACKWARDS.replace("station.ask(", "station.ask(1 // 0 or "))
    scene, interface, surface = Scene(toy), Interface(toy), pygame.Surface((480, 300))

    def top():
        answer(toy, lines.SELECT_GAME)
        toy.catch_up()
        scene.draw(surface)
        return pygame.image.tobytes(surface.subsurface(0, 15, 60, 20), "RGB")

    before = top()
    pick_more(toy, BLUE)
    assert top() != before
    assert interface.picture().captions.mistake.startswith("game0.py, line 14: ZeroDivisionError")


@pytest.mark.parametrize("words", ["", "...", "x" * 600, "a\\x00b 日本 \\U0001f680", "\\u0301"])
def test_any_words_can_be_drawn(toy_with, words):
    source = BACKWARDS.replace("Have fun.", words)
    for line in ("Backwards Simon.", "Slowly.", "How fast?"):
        source = source.replace(line, words)
    toy = toy_with(source)
    scene, surface = Scene(toy), pygame.Surface((480, 300))
    pick_more(toy, BLUE)
    assert toy.state.game.key == "games/game0.py"
    assert scene.draw(surface)
    scene.commands.obey(RULES)
    assert scene.draw(surface)


@pytest.mark.parametrize("letters", ["ЖЯ", "řů", "λξ"])
def test_letters_that_the_usual_font_lacks_are_not_drawn_as_boxes(letters):
    one, other = (pygame.image.tobytes(text(letter, 20)(1), "RGBA") for letter in letters)
    assert one != other
