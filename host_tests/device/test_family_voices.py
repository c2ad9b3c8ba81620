"""A toy and a card that release 1.1 wrote keep the family's voices, on the emulator."""

import shutil
from pathlib import Path

import pytest

from device.test_each_update_plays import OLD_SAVED, Pico, assert_has_the_official
from own_games.examples import game, record, save
from releases import RELEASE_1_1
from simon_dev.emulator.emulator import Emulator
from simon_dev.pin_hearing import Reference, Tape
from simon_tools import cli
from simon_tools.common.facts import lines, voice_file
from simon_tools.device.image import filesystem, micropython
from simon_tools.device.image.uf2 import FLASH, RP2040, Uf2
from simon_tools.sim.voices import load_voices
from simon_tools.voice import pack_cache, voice_bin
from support import GREEN, STAR_WARS, PoweredToy

pytestmark = pytest.mark.emulator

FAMILYS = {"select game": 600, "you reached": 700, "two": 800}  # the pitch of each recording
GAMES_LINE = voice_file.file_for(0, "Mine.")


@pytest.fixture(scope="module")
def release_1_1(tmp_path_factory, official_micropython):
    """Its UF2 and its card. The folders that they were made from are gone."""
    folder = tmp_path_factory.mktemp("release")
    voices, games = folder / "voices", save(folder / "games", {"mine.py": game()})
    voices.mkdir()
    for name, hz in FAMILYS.items():
        record(voices / f"{name}.wav", hz, seconds=2)
    record(games / "mine.wav")
    official = micropython.cache_path("pico")
    given = "--micropython", official, "--recordings", voices, "--games", games
    RELEASE_1_1.simon("image", *given, "--out", folder / "toy.uf2")
    RELEASE_1_1.simon("card", folder / "card", "--recordings", voices)
    shutil.rmtree(voices)
    shutil.rmtree(games)
    return folder


@pytest.fixture
def old_toy(release_1_1, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]))
    pico = Pico(tmp_path)
    pico.drag((release_1_1 / "toy.uf2").read_bytes()).hear("Select game.")
    assert pico.mpremote("exec", f"with open('saved.json', 'w') as f: f.write({OLD_SAVED})")[0] == 0
    pico.power_cycle().hear("Select game.")
    yield pico
    pico.usb.close()


def assert_speaks_as(pico, voice):
    """With no voice chip, each sample at the pin is that of this voice.bin."""
    emulator = Emulator(Uf2(RP2040, {FLASH: pico.flash}))
    tape, toy = Tape(emulator), PoweredToy(chip=None, pico=emulator)
    toy.pick(STAR_WARS).solo(2, then_miss=True)
    assert toy.next_line("You reached two.").voice == "built-in"
    toy.hear("Try again?")
    assert sum(map(Reference(voice).wrong_samples, tape.lines())) == 0
    assert len(tape.lines()) > 5
    assert not emulator.files().exists("crash.txt")
    return toy


@pytest.mark.parametrize("way", ["plain", "games", "bootsel", "cut off"])
def test_the_toy_speaks_as_before(old_toy, tmp_path, computer, monkeypatch, way):
    voice, games_line = old_toy.file("voice.bin"), old_toy.file(GAMES_LINE)
    options = []
    if way == "games":
        options = ["--games", save(tmp_path / "games", {"mine.py": game(top="# edited")})]
    if way == "cut off":
        status, said = old_toy.simon("flash", until=lambda shown: b"built-in voice" in shown)
        assert (status, old_toy.file("voice.bin")) == (1, None), said
        old_toy.power_cycle().hear("Select game.")
        computer.swap_for_another()
        monkeypatch.setenv("XDG_DATA_HOME", str(computer.data))
    if way == "bootsel":  # with the wrong model, which must do no harm
        status, said = old_toy.flash_in_bootsel_mode("--model", "pico_w", "--yes")
        assert old_toy.images == 1
    else:
        status, said = old_toy.simon("flash", *options)
    assert (status, "Your recordings on the toy: 3," in said) == (0, True), said
    assert ("[y/n]" in said, "duller" in said) == (False, False)
    assert_has_the_official(old_toy, "pico")
    assert old_toy.file("saved.json") == OLD_SAVED

    firmware = filesystem.firmware_files()
    assert {path: old_toy.file(path) for path in firmware} == firmware
    assert voice_bin.own_clips(old_toy.file("voice.bin")) == voice_bin.own_clips(voice)
    assert old_toy.file(GAMES_LINE) == games_line
    toy = assert_speaks_as(old_toy, old_toy.file("voice.bin"))
    toy.power_cycle().more(GREEN)
    assert toy.next_line("Mine.").voice == "built-in"
    before, now = Reference(voice), Reference(old_toy.file("voice.bin"))
    for line in (lines.SELECT_GAME, lines.reached(2)):
        assert (now.values(line) == before.values(line)).all()


def test_a_recording_is_added_and_then_the_toys_voice_is_asked_for(old_toy, tmp_path):
    before = voice_bin.own_clips(old_toy.file("voice.bin"))
    (tmp_path / "more").mkdir()
    record(tmp_path / "more" / "try again.wav")
    status, said = old_toy.simon("flash", "--recordings", tmp_path / "more")
    assert status == 0, said
    now = voice_bin.own_clips(old_toy.file("voice.bin"))
    assert now == before | {"01/014": now["01/014"]}
    assert_speaks_as(old_toy, old_toy.file("voice.bin"))

    status, said = old_toy.simon("flash", "--toy-voice")
    assert status == 0, said
    assert_speaks_as(old_toy, pack_cache.voice_bin())


def test_the_card_speaks_as_before(release_1_1, tmp_path, official_micropython):
    from simon_tools.device.image.build import build_image

    card = shutil.copytree(release_1_1 / "card", tmp_path / "card")
    before = load_voices(card=card)
    assert cli.main(["card", str(card)]) == 0
    now = load_voices(card=card)
    for line in (lines.SELECT_GAME, lines.reached(2), lines.move(2), lines.score(0, 2, 0)):
        assert (now.samples(line) == before.samples(line)).all()

    toy = PoweredToy(pico=Emulator(build_image(official_micropython)), card=now.card)
    toy.pick(STAR_WARS).solo(2, then_miss=True)
    assert toy.next_line("You reached two.").voice == "chip"
    began = toy.now_us
    toy.hear("Try again?")
    assert toy.now_us - began > 4_000_000  # their two recordings, whole
