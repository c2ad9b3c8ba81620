"""A family's toy of release 1.1, with only what that release wrote, is updated in each way.

Its manual's game and test are in games/test_new_game.py, and its card in
device/test_family_voices.py.
"""

import json
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from device.test_each_update_plays import Pico
from own_games.examples import game, listings, record, save
from releases import RELEASE_1_1
from simon_dev.emulator.emulator import Emulator
from simon_dev.pin_hearing import Reference, Tape
from simon_tools import cli
from simon_tools.common.facts import lines, voice_file, wiring
from simon_tools.device.image import micropython
from simon_tools.device.image.build import build_image
from simon_tools.device.image.uf2 import FLASH, RP2040, Uf2
from support import BLUE, GREEN, NABOO, NO, STAR_WARS, PoweredToy

CHECKOUT = Path(__file__).parents[2]
USERS_PAGES = "new-game", "setup", "sorry", "troubleshooting", "virtual-toy", "voice"
SCORER = game("station.beats_record(42)", "await station.say(NAME)")
FAULTY = game("raise KeyError(7)", name="Oops.")
MINE, OOPS, REVERSE = 3, 4, 5  # under "More games."
OWN_FILES = [f"games/{name}.py" for name in ("mine", "oops", "reverse")]
OWN_FILES += [voice_file.file_for(0, words) for words in ("Mine.", "Reverse Simon.")]
OWN_FILES += ["saved.json", "crash.txt"]
RECORDS = "Star Wars Simon. Six. Star Wars Simon. With the Force. Five. Endless Simon. Five."
RECORDS += " Mine. Forty-two. More."


def manual(page):
    show = ["git", "show", f"{RELEASE_1_1.commit}:docs/{page}.md"]
    return subprocess.check_output(show, cwd=CHECKOUT, encoding="utf-8")


def test_each_command_line_of_its_manual_is_understood():
    text = "\n".join(map(manual, USERS_PAGES))
    shown = set(re.findall(r"(?m)(?:^|`)simon ([a-z]+ [^`#\n]+)", text))
    assert len(shown) > 15
    for line in shown:
        assert cli._parser().parse_args(shlex.split(line)).function, line


def wins_reverse_simon(toy):
    toy.pick_more(REVERSE)
    assert toy.next_line("Reverse Simon.").voice == "built-in"
    for _ in range(6):
        toy.repeat(toy.next_playback().colors[::-1], NABOO)
    toy.hear("Congratulations!")


@pytest.fixture(scope="module")
def familys_flash(tmp_path_factory, official_micropython):
    """Built by its tools, and then played. The folders that it was made from are gone."""
    folder = tmp_path_factory.mktemp("family")
    games = {"reverse.py": listings(manual("new-game"))[0], "mine.py": SCORER, "oops.py": FAULTY}
    record(save(folder / "games", games) / "Reverse Simon.wav")
    record(folder / "games" / "Mine.wav", hz=900, seconds=0.7)
    (folder / "voices").mkdir()
    for name, hz in {"select game": 600, "six": 700}.items():
        record(folder / "voices" / f"{name}.wav", hz, seconds=1)
    given = "--games", folder / "games", "--recordings", folder / "voices"
    official = micropython.cache_path("pico")
    RELEASE_1_1.simon("image", *given, "--micropython", official, "--out", folder / "toy.uf2")

    toy = PoweredToy(pico=Emulator(Uf2.parse((folder / "toy.uf2").read_bytes())))
    toy.louder()
    for force, length in ((False, 6), (True, 5)):
        toy.pick(STAR_WARS, force=force).solo(length, then_miss=True)
        toy.reply("Try again?", NO)
    toy.pick_more(GREEN).reply("Yes.", NO).solo(5, then_miss=True)
    toy.reply("Try again?", NO)
    toy.pick_more(MINE).pick_more(OOPS).hear("Select game.")
    return toy.pico.read_flash(FLASH, 2 << 20)


@pytest.fixture
def toy(familys_flash, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(CHECKOUT / "host_tests"))
    pico = Pico(tmp_path)
    pico.flash = familys_flash
    pico.power_cycle().hear("Select game.")
    yield pico
    pico.usb.close()


def assert_all_opens(toy, stored, voice):
    assert json.loads(stored["saved.json"])["records"] == {"endless": 5, "games/mine.py": 42}
    assert b"KeyError: 7" in stored["crash.txt"]
    toy.power_cycle().more(BLUE)
    assert (" ".join(toy.next_words(10)), toy.chip.volume) == (RECORDS, 20)
    wins_reverse_simon(toy.power_cycle())
    toy.hear("Select game.")
    assert {path: toy.file(path) for path in OWN_FILES} == stored

    chipless = Emulator(Uf2(RP2040, {FLASH: toy.flash}))
    tape, before = Tape(chipless), Reference(voice)
    PoweredToy(chip=None, pico=chipless).hear("Star Wars Simon.")
    heard = tape.lines()[0]
    assert (len(heard), before.wrong_samples(heard)) == (len(before.values(lines.SELECT_GAME)), 0)
    now = Reference(toy.file("voice.bin"))
    assert (now.values(lines.number(6)) == before.values(lines.number(6))).all()


@pytest.mark.emulator
@pytest.mark.parametrize("way", ["serial", "bootsel"])
def test_simon_flash_keeps_all_of_it(toy, way):
    stored, voice = {path: toy.file(path) for path in OWN_FILES}, toy.file("voice.bin")
    status, said = toy.simon("flash") if way == "serial" else toy.flash_in_bootsel_mode()
    assert status == 0, said
    assert_all_opens(toy, stored, voice)


@pytest.mark.emulator
def test_its_manuals_way_carries_the_records_over_a_drag(toy, tmp_path, official_micropython):
    copy = tmp_path / "saved.json"
    assert toy.mpremote("cp", ":saved.json", copy)[0] == 0
    toy.drag(build_image(official_micropython).to_bytes()).hear("Select game.")
    assert toy.mpremote("cp", copy, ":", "+", "reset")[0] == 0
    toy.power_cycle().more(BLUE)
    assert " ".join(toy.next_words(8)) == RECORDS.replace(" Mine. Forty-two.", "")
    assert toy.file("saved.json") == copy.read_bytes()


@pytest.mark.emulator
def test_a_pulled_cable_does_not_leave_it_stopped_on_its_cells(toy):
    assert toy.pico.is_high(wiring.POWER_LATCH)
    assert toy.simon("flash", until=lambda shown: b"Sending" in shown)[0] == 1
    assert not toy.pico.is_high(wiring.POWER_LATCH)
