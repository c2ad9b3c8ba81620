"""`simon play`: wires up a virtual toy, and hands it to the window or the terminal."""

import os
import secrets
import signal
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import platformdirs

from simon_tools.own_games.folder import OwnGames
from simon_tools.play.games_folder import GamesFolder
from simon_tools.play.live_toy import LiveToy
from simon_tools.play.shared_folder import SharedFolder
from simon_tools.play.speakers import connect_speakers, quit_pygame
from simon_tools.play.terminal.session import play_in_terminal, require_terminal
from simon_tools.play.window.session import open_window, play_in_window
from simon_tools.sim.bench.bench import Bench
from simon_tools.sim.voices import load_voices

_QUITTING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")  # Windows lacks the last


def play(
    terminal: bool = False,
    card: Path | None = None,
    chip: str | None = None,
    games: Path | None = None,
    recordings: Path | None = None,
) -> None:
    voices = load_voices(chip, card, recordings)
    games_folder = GamesFolder(games) if games else None
    own = games_folder.games if games_folder else OwnGames()
    usual_folder = platformdirs.user_data_path("simon-station", appauthor=False)
    folder = Path(os.environ.get("SIMON_STATION_DATA") or usual_folder)
    bench = Bench(secrets.randbits(30), SharedFolder(folder), files=own.files | voices.files)
    toy = LiveToy(bench, voices.card, habits=voices.habits, games=own)
    if games_folder:
        toy.chores.append(games_folder.follow)
    with ExitStack() as at_exit:
        at_exit.callback(quit_pygame)
        window = None if terminal else open_window()
        if window is None:
            require_terminal("--terminal was given" if terminal else "There is no display")
        if not connect_speakers(toy, voices):
            toy.notices["sound"] = "No audio device: playing on captions."
        if trouble := _saving_trouble(folder):
            toy.notices["saving"] = trouble
        for notice in toy.notices.values():
            print(notice, file=sys.stderr)
        # A signal ends the game between two steps, so that the firmware can save its settings.
        for number in (each for each in signal.Signals if each.name in _QUITTING_SIGNALS):
            at_exit.callback(signal.signal, number, signal.signal(number, lambda *_: toy.quit()))
        at_exit.callback(toy.put_down)
        if window is None:
            play_in_terminal(toy)
        else:
            toy.mistake_listeners.append(lambda mistake: print(mistake, file=sys.stderr))
            play_in_window(toy, window)


def _saving_trouble(folder: Path) -> str:
    """A warning if settings cannot be saved, since the firmware gives none."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        return f"Records cannot be kept in {folder}: {error.strerror}."
    return ""
