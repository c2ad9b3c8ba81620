"""Reads a folder of games: those that load, the mistakes of the others, and the Pico's files."""

import ast
import os
import sys
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from simon_tools.common.errors import SimonError
from simon_tools.common.facts import Track, track_of, voice_file
from simon_tools.common.files import offloaded
from simon_tools.common.text import first_few
from simon_tools.own_games.data_files import read_data
from simon_tools.own_games.mistakes import Mistake, Script
from simon_tools.own_games.proofreading import proofread
from simon_tools.own_games.scripts import Scripts, is_plainly_a_game, is_test, listed_files
from simon_tools.own_games.trial import try_loading
from simon_tools.sim.bench.errors import UnmodelledError
from simon_tools.voice.words import typed_words


@dataclass(frozen=True)
class OwnGame:
    key: str  # its path on the Pico
    path: Path
    name: Track
    players: int
    rules: str  # its docstring
    lines: tuple[Track, ...]  # of its own, as far as loading it shows them


@dataclass
class OwnGames:
    games: list[OwnGame] = field(default_factory=list)  # in the menu's order
    left_out: dict[Path, Mistake] = field(default_factory=dict)  # by the game's file
    notes: list[str] = field(default_factory=list)
    scripts: dict[str, Script] = field(default_factory=dict)  # by their paths on the Pico
    voices: dict[str, bytes] = field(default_factory=dict)  # likewise
    data: dict[str, bytes] = field(default_factory=dict)  # likewise

    @property
    def files(self) -> dict[str, bytes]:
        scripts = {key: script.text.encode() for key, script in self.scripts.items()}
        return self.data | scripts | self.voices

    @property
    def lines(self) -> list[Track]:
        return list(dict.fromkeys(line for game in self.games for line in game.lines))

    @property
    def unrecorded(self) -> set[str]:
        """Where the lines that have no recording would have theirs."""
        return {voice_file.file_for(0, line.words) for line in self.lines} - self.voices.keys()

    def named(self, name: str | None) -> OwnGame | None:
        """By its file or its NAME, however typed. With no name, the first."""
        for spelled in (typed_words, letters):  # marks may be left out, unless they tell two apart
            for game in self.games:
                names = (game.path.name, game.path.stem, game.name.words)
                if name is None or spelled(name) in map(spelled, names):
                    return game
        for path in self.left_out:
            if name is None or letters(name) == letters(path.name):
                raise SimonError(f"{path.name} cannot be played, for the mistake shown above.")
        return None

    def raise_if_any_left_out(self) -> None:
        if self.left_out:
            names = ", ".join(path.name for path in self.left_out)
            raise SimonError(f"Left out, for the mistakes shown above: {names}.")

    def place_of(self, game: OwnGame) -> tuple[int, int]:
        """Its index among the games that the toy lists, and their number."""
        return self.games.index(game), len(self.games)


def letters(name: str) -> str:
    """The same for all ways of typing a name."""
    plain = unicodedata.normalize("NFKD", name).casefold().removesuffix(".py")
    return "".join(filter(str.isalnum, plain))


def load_games(place: Path | None, for_a_pico: bool = False) -> OwnGames:
    """As `read_games`, for a command: it prints what was found, and each mistake."""
    if place is None:
        return OwnGames()
    found = read_games(place, for_a_pico)
    names = ", ".join(game.path.name for game in found.games)
    told = [f"Your games: {names}."] if names else []
    if found.data:
        told.append(f"With them: {first_few([key.partition('/')[2] for key in found.data])}.")
    told += found.notes
    told += [f"{mistake}\nSo {path.name} is left out." for path, mistake in found.left_out.items()]
    print("\n".join(told), file=sys.stderr, flush=True)
    return found


def read_games(place: Path, for_a_pico: bool = False) -> OwnGames:
    """`place` is a folder or one game's file. A Pico also gets games that the bench cannot run."""
    is_file = os.path.isfile(place)
    folder = place.parent if is_file else place
    files = [place] if is_file else listed_files(folder)
    scripts, found = Scripts(folder), OwnGames()
    keys = [scripts.add(p) for p in files if p.suffix.lower() == ".py" and p.name[0] != "_"]
    keys = [key for key in keys if not is_test(key, scripts.read[key].text)]
    helpers = {helper for key in keys for helper in scripts.needed_by(key)[1:]}
    for key in keys:
        if key in helpers and not is_plainly_a_game(scripts.read[key].text):
            continue
        if not (scripts.is_for_the_toy(key) and _try_game(key, scripts, found, for_a_pico)):
            found.notes.append(f"{scripts.read[key].path.name} is no game: it has no NAME.")
    for path in files:
        if ".py" in map(str.lower, path.suffixes) and path.suffix.lower() in (".txt", ".rtf"):
            found.notes.append(f"{path.name} is no game: save it as plain text that ends in .py.")
    found.notes += [f"Not used: {problem}" for problem in offloaded(folder).values()]
    if not (found.scripts or found.left_out):
        hint = "A game is a .py file with a NAME and an `async def play(station)`."
        raise SimonError(" ".join([f"There is no game in {place}.", *found.notes, hint]))
    if found.lines and any(path.suffix.lower() != ".py" for path in listed_files(folder)):
        from simon_tools.own_games.voices import read_voices  # NumPy and FFmpeg are slow to load

        names = {game.path.stem: game.name for game in found.games}
        found.voices, notes = read_voices(folder, found.lines, names)
        found.notes += [note for note in notes if note not in found.notes]
    return found


def _try_game(key: str, scripts: Scripts, found: OwnGames, for_a_pico: bool) -> bool:
    """False if it is no game."""
    needed = {each: scripts.read[each] for each in scripts.needed_by(key)}
    script = needed[key]
    try:
        if unreadable := [scripts.mistakes[each] for each in needed if each in scripts.mistakes]:
            raise unreadable[0]
        proofread(list(needed.values()))
        data = read_data([each.text for each in needed.values()], scripts.folder)
        game, lines = try_loading(key, needed, data)
    except Mistake as mistake:
        if not (for_a_pico and isinstance(mistake.__cause__, UnmodelledError)):
            found.left_out[script.path] = mistake
            return True
        found.notes.append(f"{mistake.brief}. So {script.path.name} goes to the Pico untried.")
    else:
        if game is None:
            return False
        rules, name = ast.get_docstring(ast.parse(script.text)) or "", track_of(game.name)
        found.games.append(OwnGame(key, script.path, name, game.players, rules, tuple(lines)))
    found.scripts |= needed
    found.data |= data
    return True
