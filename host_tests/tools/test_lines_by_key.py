"""The host knows a line by its name in the script or by its track, and never by its words."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from simon_tools.common import facts
from simon_tools.common.facts import lines, script
from simon_tools.common.importer import FIRMWARE
from simon_tools.sim.rig.players import GAMES
from support import PoweredToy

TOOLS = Path(__file__).parents[2] / "tools"
IN_CYRILLIC = "self.words = ''.join(chr(ord(c) + 975) if c.isalpha() else c for c in words)"
A_NEW_LINE = "\nNOT_IN_THE_PACK = Line('Well played.', 'zfzfz', 0, 1255)\n"
PLAY_EVERY_GAME = """
import json
from simon_tools.sim.bench.bench import Bench
from simon_tools.play.captions import Captions
from simon_tools.play.live_toy import LiveToy
from simon_tools.play.tabletop import Tabletop
from simon_tools.sim.rig.players import GAMES, Match, Players

seen = {}
for game in GAMES:
    toy = LiveToy(Bench(3))
    table = Tabletop(toy)
    toy.release = lambda button: None  # these players win on a board of their own
    Players(toy.rig, Match(game), seed=7, span=0).play()
    captions = Captions(toy)
    seen[game] = {
        "question": toy.state.question.words,
        "hint": captions.hint,
        "points": sum(captions.score.values()),
        "board": table.phase.name,
    }
print(json.dumps(seen))
"""


@pytest.fixture(scope="module")
def seen_with_another_script(tmp_path_factory):
    """Plays on a copy of the package in which every word is changed, and a line is added."""
    package = tmp_path_factory.mktemp("translated") / "simon_tools"
    shutil.copytree(TOOLS / "simon_tools", package)
    shutil.copytree(FIRMWARE, package / "firmware")
    path = package / "firmware/simon/console/line.py"
    path.write_text(path.read_text("utf-8").replace("self.words = words", IN_CYRILLIC), "utf-8")
    path = package / "firmware/simon/station/script.py"
    path.write_text(path.read_text("utf-8") + A_NEW_LINE, "utf-8")
    environment = os.environ | {"PYTHONPATH": str(package.parent)}
    command = [sys.executable, "-c", PLAY_EVERY_GAME]
    return json.loads(subprocess.check_output(command, env=environment))


@pytest.mark.install
def test_every_game_is_played_and_followed_in_other_words(seen_with_another_script):
    seen = seen_with_another_script
    assert seen.keys() == GAMES.keys()
    assert {game["question"] for game in seen.values()} == {"Усш ажаин?"}
    assert {game["hint"] for game in seen.values()} == {"Press a button to answer."}
    assert seen["challenge"]["points"] >= 5
    assert seen["ultimate"]["points"] >= 10
    assert seen["sorry"]["board"] == "OVER"


def test_no_host_code_compares_with_a_lines_words_or_waits_for_them():
    words = {track.words for track in facts.tracks()}
    quoted = re.compile(f"[\"']({'|'.join(map(re.escape, words))})[\"']")
    found = [
        f"{path.name}:{part.lineno} {part.value}"
        for path in TOOLS.rglob("*.py")
        if quoted.search(text := path.read_text("utf-8"))  # parsing them all takes a second
        for node in ast.walk(ast.parse(text))
        for part in ast.iter_child_nodes(node)
        if isinstance(node, ast.Compare | ast.Call)
        and isinstance(part, ast.Constant)
        and part.value in words
    ]
    assert found == []


@pytest.mark.parametrize("line", [lines.ULTIMATE_SIMON, script.ULTIMATE_SIMON, "Ultimate Simon."])
def test_a_line_can_be_waited_for_in_any_form(line):
    assert PoweredToy().next_line(line).line == lines.ULTIMATE_SIMON
