import json

import pytest

from own_games.examples import game, record, save
from play.ways_in import BLUE, pick_more
from simon_tools.common.errors import SimonError
from simon_tools.own_games.folder import OwnGames
from simon_tools.play import command
from simon_tools.play.terminal import session as terminal


@pytest.fixture
def sessions(monkeypatch):
    """Each `play` turns the volume up a step, in place of waiting for a player."""
    seen = []

    def session(toy, _window):
        seen.append((toy.rig.pico.seed, " ".join(toy.notices.values())))
        toy.rig.wait(900)
        toy.press("one", 1)
        toy.press("other", 3)
        toy.rig.wait(800)

    monkeypatch.setattr(command, "play_in_window", session)
    return seen


def test_each_run_has_its_own_seed_and_keeps_the_volume(sessions, data_folder):
    for volume in (7, 8):
        command.play()
        assert json.loads((data_folder / "saved.json").read_text())["volume"] == volume
    (first_seed, notice), (second_seed, _) = sessions
    assert first_seed != second_seed
    assert notice == ""


def test_it_plays_on_without_sound_or_a_data_folder_and_says_so(sessions, data_folder, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none such")
    data_folder.write_text("a file in the way")
    command.play()
    assert "No audio device" in sessions[0][1]
    assert f"Records cannot be kept in {data_folder}" in sessions[0][1]
    assert data_folder.read_text() == "a file in the way"


def test_with_no_display_and_no_terminal_it_says_what_to_do(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none such")
    with pytest.raises(SimonError, match="no display, and this is no interactive terminal"):
        command.play()


@pytest.mark.parametrize(
    ("chip", "voice"), [(None, "built-in"), ("none", "built-in"), ("slow", "chip")]
)
def test_the_built_in_voice_speaks_unless_a_chip_is_asked_for(monkeypatch, chip, voice):
    heard = []
    monkeypatch.setattr(
        command, "play_in_window", lambda toy, _: heard.append(toy.rig.next_line("Ultimate Simon."))
    )
    command.play(chip=chip)
    assert [words.voice for words in heard] == [voice]


def test_recordings_outlast_a_change_of_games(monkeypatch, tmp_path):
    record(tmp_path / "select game.wav", 1500, seconds=4)
    waits_s = []

    def session(toy, _window):
        for _ in range(2):
            began = toy.rig.next_line("Select game.")
            waits_s.append((toy.rig.next_line("Star Wars Simon.").us - began.us) / 1e6)
            toy.change_games(OwnGames())

    monkeypatch.setattr(command, "play_in_window", session)
    command.play(recordings=tmp_path)
    assert waits_s == pytest.approx([4, 4], abs=0.5)


def test_a_mistake_is_printed_once_after_the_terminals_screen_is_gone(
    monkeypatch, tmp_path, capsys
):
    def session(toy):
        for _ in range(2):
            pick_more(toy, BLUE)
            toy.rig.next_line("That game has a mistake.")
            toy.catch_up()

    monkeypatch.setattr(command, "require_terminal", lambda _reason: None)
    monkeypatch.setattr(terminal, "_play", session)
    command.play(terminal=True, games=save(tmp_path / "games", {"mine.py": game("1 / 0")}))
    assert capsys.readouterr().err.count("mine.py, line 5: ZeroDivisionError") == 1


def test_a_folder_that_is_no_card_is_refused(tmp_path):
    with pytest.raises(SimonError, match="not a voice card"):
        command.play(card=tmp_path)
