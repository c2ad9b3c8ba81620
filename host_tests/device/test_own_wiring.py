"""A maker's edit of wiring.py: what is refused, and what follows it."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from device.builder import Builder
from device.plugged_in import PluggedIn
from releases import RELEASE_1_1
from simon_dev.emulator.emulator import Emulator, seeded_image
from simon_tools.common import backups, facts, wiring_file
from simon_tools.common.errors import SimonError
from simon_tools.common.importer import FIRMWARE
from simon_tools.common.mpy import compile_module
from simon_tools.common.wiring_file import STANDARD, Wiring
from simon_tools.device.image.build import build_image
from simon_tools.voice import pack_cache
from support import GREEN, STAR_WARS, PoweredToy

SOURCE = (FIRMWARE / "simon/wiring.py").read_text()
# No part is on its standard pin.
DRAWER = {
    "BUTTONS": (10, 11, 12, 13, 0, 1, 2, 3),
    "LIGHTS": (14, 15, 16, 17, 18, 19, 27, 28),
    "LIGHTS_ACTIVE_LOW": True,
    "SPEAKER": 6,
    "VOICE_UART": 1,
    "VOICE_TX": 4,
    "VOICE_RX": 5,
    "VOICE_BUSY": 7,
    "VOICE_POWER": 8,
    "POWER_LATCH": 9,
    "POWER_BUTTON": 20,
    "AMPLIFIER": 21,
}
DRAWER_LINES = [f"{name} = {value}" for name, value in DRAWER.items()]
REWIRED = Wiring(**vars(STANDARD) | DRAWER)


def edited(*lines, source=SOURCE):
    for line in lines:
        source, count = re.subn(rf"(?m)^{line.split()[0]} = .*", line, source)
        source += "" if count else f"{line}\n"
    return source


def compiled(wiring):
    return compile_module(wiring_file.as_source(wiring), "/simon/wiring.mpy")


@pytest.fixture
def rewire(monkeypatch):
    """As if this copy's wiring.py had been edited."""

    def rewire(wiring):
        for name, value in vars(wiring).items():
            monkeypatch.setattr(facts.wiring, name, value)

    return rewire


def test_the_file_that_we_ship_counts_as_unedited():
    assert facts.wiring == STANDARD


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("BUTTONS = (10, 11, 12, 13, 16, 17, 18, 19)", "GP12 .* by BUTTONS and POWER_LATCH"),
        ("SPEAKER = 2", "These are free: GP15, GP27, GP28"),
        ("LIGHTS = (6, 6, 8, 9, 20, 21, 22, 26)", "GP6 is used more than once"),
        ("BUTTONS = (2, 3, 4, 5)", "BUTTONS needs 8 pins, and has 4"),
        ("LIGHTS = 6", "LIGHTS must be eight GPIO numbers"),
        ("LIGHTS = {6, 7, 8, 9, 20, 21, 22, 26}", "LIGHTS must be eight GPIO numbers"),
        ("LIGHTS = (6, 7, 8, 9, 20, 21, 22, 25)", "LIGHTS has 25, which is wired inside"),
        ("SPEAKER = 34", "SPEAKER has 34, which is no GPIO's number"),
        ("AMPLIFIER = None", "AMPLIFIER has None"),
        ("AMPLIFIER = 'GP14'", "AMPLIFIER has 'GP14'"),
        ("VOICE_TX = 27", r"VOICE_TX cannot be GP27.*\(0, 12, 16, 28\)"),
        ("VOICE_UART = 1", "VOICE_RX cannot be GP1"),
        ("VOICE_UART = 2", "VOICE_UART must be 0 or 1"),
        ("LIGHTS_ACTIVE_LOW = 'False'", "must be True or False"),
        ("LIGHTS_ACTIVE_HIGH = False", "LIGHTS_ACTIVE_HIGH means nothing"),
        ("del SPEAKER", "SPEAKER is missing. The standard is SPEAKER = 15"),
        ("CARRIER_HZ = 50_000", "CARRIER_HZ cannot change"),
        ("BUTTONS = (2, 3, 4,", r"wiring.py, line 7: '\(' was never closed"),
        ("LIGHTS_ACTIVE_LOW = true", "wiring.py, line 9: name 'true' is not defined"),
    ],
)
def test_a_mistake_is_named(tmp_path, line, why):
    (tmp_path / "wiring.py").write_text(edited(line))
    with pytest.raises(SimonError, match=why):
        wiring_file.read(tmp_path / "wiring.py")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_may_be_written_and_saved_in_any_usual_way(tmp_path, encoding):
    text = edited(*DRAWER_LINES, "BUTTONS = [*range(10, 14), 0, 1, 2, 3]  # grün", "_MINE = 1")
    (tmp_path / "wiring.py").write_text(text, encoding, newline="\r\n")
    assert wiring_file.read(tmp_path / "wiring.py") == REWIRED


def test_every_command_names_the_mistake(tmp_path):
    litter = shutil.ignore_patterns("clips")
    shutil.copytree(FIRMWARE.parent / "tools/simon_tools", tmp_path / "simon_tools", ignore=litter)
    shutil.copytree(FIRMWARE, tmp_path / "simon_tools/firmware")
    (tmp_path / "simon_tools/firmware/simon/wiring.py").write_text(edited("SPEAKER = 2"))
    port = ["--port", "no-such-port"]
    commands = [["play"], ["demo"], ["image"], ["card", "card"], ["board"]]
    commands += [["card", "--list"], ["flash", *port], ["doctor", *port]]
    program = f"from simon_tools.cli import main; print([main(each) for each in {commands}])"
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True
    )
    assert done.stdout.decode().strip() == str([1] * len(commands))
    assert done.stderr.count(b"GP2 is used more than once") == len(commands)


def assert_dark(pico):
    """By the pins themselves, and driven, so that no pull-down lets an LED glow."""
    assert [pico.outputs[gpio] for gpio in DRAWER["LIGHTS"]] == [True] * 8


def assert_plays_and_rests(toy):
    toy.hear("Select game.")
    first_step = toy.senses.light_log[0]
    assert (first_step[1], toy.senses.lights_at(first_step[0] + 1000)) == (1, 1)
    assert len(toy.pick(STAR_WARS).solo(3)) == 3
    toy.hear("Try again?")
    toy.wait(200_000)
    assert (toy.pico.is_asleep, toy.pico.is_high(DRAWER["POWER_LATCH"])) == (True, True)
    assert_dark(toy.pico)
    toy.tap(GREEN)
    toy.wait(3000)
    toy.pico.drive(DRAWER["BUTTONS"][5], False)
    toy.wait(5)
    assert toy.pico.outputs[DRAWER["LIGHTS"][5]] is False
    toy.pico.drive(DRAWER["BUTTONS"][5], None)
    toy.pico.drive(DRAWER["POWER_BUTTON"], False)
    toy.wait(1200)
    toy.pico.drive(DRAWER["POWER_BUTTON"], None)
    toy.wait(5000)
    assert not toy.pico.is_high(DRAWER["POWER_LATCH"])
    assert_dark(toy.pico)


def test_the_virtual_toy_follows(rewire):
    rewire(REWIRED)
    assert_plays_and_rests(PoweredToy())


@pytest.mark.emulator
@pytest.mark.parametrize("chip", ["original", None])
def test_the_image_follows(rewire, chip):
    rewire(REWIRED)
    toy = PoweredToy(pico=Emulator(seeded_image(1)), chip=chip)
    assert_plays_and_rests(toy)
    assert toy.power_cycle().next_line("Select game.").voice == ("chip" if chip else "built-in")


@pytest.mark.emulator
def test_active_low_lights_are_dark_after_a_crash_and_at_the_repl_and_outlive_an_update(rewire):
    rewire(REWIRED)
    crash = "NAME = 'x'\nasync def play(station):\n    station.light(0xFF)\n    1 / 0\n"
    boot = f"exec({crash!r})\nfrom simon.toy.loader import Loader\n"
    boot += "def load(self, key, load=Loader.load):\n"
    boot += "    game = load(self, key)\n    game.play = play\n    return game\nLoader.load = load"
    toy = PluggedIn(seeded_image(1, {"boot.py": boot.encode()}))
    toy.reply("Select game.", STAR_WARS).wait_for(lambda: toy.file("crash.txt"), step_ms=200)
    assert 0xFF in dict(toy.senses.light_log).values()
    assert_dark(toy.pico)
    toy.wait_for(lambda: toy.senses.lights)
    assert toy.mpremote("exec", "pass")[0] == 0
    assert_dark(toy.pico)
    status, said = toy.simon("flash", "--yes")  # from an unedited copy
    assert (status, "LIGHTS_ACTIVE_LOW = True" in said) == (0, True), said
    assert toy.file("simon/wiring.mpy") == compiled(REWIRED)
    toy.usb.close()


@pytest.mark.emulator
def test_a_rewired_toy_of_release_1_1_is_updated_and_examined_by_an_unedited_copy(
    official_micropython, rewire
):
    source = (RELEASE_1_1.folder / "firmware/simon/wiring.py").read_text()
    lines = [line for line in DRAWER_LINES if "ACTIVE" not in line]
    theirs = compile_module(edited(*lines, source=source), "simon/wiring.mpy")
    rewire(Wiring(**vars(REWIRED) | {"LIGHTS_ACTIVE_LOW": False}))  # but not the command's program
    files = {"simon/wiring.mpy": theirs, "voice.bin": pack_cache.voice_bin()}
    toy = PluggedIn(build_image(official_micropython, RELEASE_1_1.firmware() | files))
    toy.hear("Select game.")
    status, said = toy.simon("flash")
    assert (status, "keeps its own wiring: BUTTONS = (10, 11" in said) == (0, True), said
    assert toy.file("simon/wiring.mpy") == compiled(facts.wiring)
    assert len(toy.pick(STAR_WARS).solo(2)) == 2
    status, said = toy.simon("doctor")
    assert (status, "No faults found" in said) == (0, True), said
    toy.usb.close()


@pytest.mark.parametrize("is_active_low", [True, False])
def test_the_doctor_follows_and_knows_lights_of_the_other_polarity(simon, plug_in, is_active_low):
    pico = plug_in({"simon/wiring.py": edited(*DRAWER_LINES).encode()}, blocks=8)
    builder = Builder(pico.bench)
    builder.buttons = [[gpio] for gpio in DRAWER["BUTTONS"]]
    builder.lights = [[], *([gpio] for gpio in DRAWER["LIGHTS"][1:])]
    builder.lit_level = not is_active_low
    builder.tone_speaker_works, builder.not_built = False, ["voice chip", "tone speaker"]
    if not is_active_low:
        builder.lights[0] = [DRAWER["LIGHTS"][0]]
    said = simon("doctor", person=builder.read).said
    fault = (
        r"Naboo green light \(GP14, pin 19\) is open.*3V3" if is_active_low else "Every.*= False"
    )
    assert re.search(rf"1 fault found. 1. {fault}", said), said
    assert_dark(pico.bench)


@pytest.mark.usefixtures("firmware")
class TestAnUpdate:
    @pytest.fixture
    def pico(self, plug_in, firmware):
        return plug_in(firmware | {"simon/wiring.py": edited(*DRAWER_LINES).encode()})

    def test_keeps_the_toys_wiring(self, simon, pico):
        assert "keeps its own wiring" in simon("flash").said
        assert pico.files["simon/wiring.mpy"] == compiled(REWIRED)

    @pytest.mark.parametrize("options", [[], ["--standard-wiring"]])
    def test_replaces_it_on_request(self, simon, pico, firmware, monkeypatch, options):
        monkeypatch.setattr(facts.wiring, "SPEAKER", 27)
        said = simon("flash", *options).said
        assert ("Wiring: the standard." if options else "Wiring: SPEAKER = 27.") in said
        ours = compiled(STANDARD) if options else firmware["simon/wiring.mpy"]
        assert pico.files["simon/wiring.mpy"] == ours
        assert [*map(wiring_file.read, backups.folder().glob("wiring-*.py"))] == [REWIRED]

    def test_stops_at_one_that_cannot_work(self, simon, pico, firmware):
        pico.put({"simon/wiring.py": b"SPEAKER = 2"})
        before, result = pico.files, simon("flash")
        assert (result.status, pico.files) == (1, before)
        assert re.search("toy's own wiring .* GP2 is used .* --standard-wiring", result.said)
        assert (simon("flash", "--standard-wiring").status, pico.files) == (0, firmware)
