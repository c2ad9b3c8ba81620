"""The built UF2 and the real `simon flash` on the emulator: each way in keeps what it should."""

import json
from functools import cache
from pathlib import Path

import pytest

from device import boot_rom
from device.plugged_in import PluggedIn
from own_games.examples import game, record
from releases import RELEASE_1_1
from simon_dev.emulator.flash_chip import after_each_write
from simon_tools.common.facts import spare_copy
from simon_tools.device import bootsel
from simon_tools.device.image import build, filesystem, micropython
from simon_tools.device.image.uf2 import FLASH, RP2040, Uf2
from simon_tools.sim.bench.flash import LittleFlash
from simon_tools.voice import voice_bin
from support import BLUE, STAR_WARS
from support import micropython_for as base

pytestmark = pytest.mark.emulator

FLASH_SIZE = 2 * 1024 * 1024
OLD_SAVED = b'{"version": 1, "volume": 3, "record": 17, "force_record": 0, "records": {"a": 2}}'
OWNED = {"saved.json": OLD_SAVED, "games/mine.py": game().encode(), "notes/empty": b""}
STRANGERS = {"boot.py": b"while True: pass", "lib/deep/data.bin": bytes(range(256)) * 300}


class Pico(PluggedIn):
    """With a boot ROM that takes a UF2, by a drag or through a folder that is its drive."""

    def __init__(self, folder):
        super().__init__(build.load_base().uf2)
        self._drive, self._ports = folder / "RPI-RP2", folder / "ports"
        self._drive.mkdir()
        self.flash = b"\xff" * FLASH_SIZE

    @property
    def flash(self):
        return self.pico.read_flash(FLASH, FLASH_SIZE)

    @flash.setter
    def flash(self, contents):
        self.pico.flash_image(Uf2(RP2040, {FLASH: contents}))

    def saved(self):
        return json.loads(self.file("saved.json") or "null")

    def drag(self, data):
        flash = bytearray(self.flash)
        assert boot_rom.drag(data, flash) == 0
        self.flash = bytes(flash)
        return self.power_cycle()

    def flash_in_bootsel_mode(self, *options, until=lambda _shown: False):
        info, image = self._drive / "INFO_UF2.TXT", self._drive / "micropython.uf2"

        def be_the_boot_rom(shown):
            if shown.count(b"its drive to come back") >= self.images > 0:
                show_drive()
            if shown.count(b"Waiting for the Pico") > self.images:
                self.images += 1
                self.drag(image.read_bytes()).wait(500)
                info.unlink()
                self._ports.write_text(self.usb.port)
            return until(shown)

        def show_drive():
            if not info.exists():
                self._ports.write_text("")
                info.write_text("Board-ID: RPI-RP2")

        self.images = 0
        show_drive()
        arguments = self._ports, "flash", "--port", self._drive, *options
        return self.run("device.simon_on_a_mock_bus", *arguments, until=be_the_boot_rom)


@pytest.fixture
def pico(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]))
    pico = Pico(tmp_path)
    yield pico
    pico.usb.close()


@cache
def the_uf2(model="pico"):
    return build.build_image(base(model)).to_bytes()


def holding(model, files):
    """The UF2 of a Pico that has these files, and was never dragged on."""
    image = build.build_image(base(model), {})
    start, blocks = base(model).info.filesystem_start, base(model).blocks
    littlefs = filesystem.build(files, blocks)
    image.pages.update({start + at: littlefs[at : at + 256] for at in range(0, len(littlefs), 256)})
    return image.to_bytes()


def toy_of_release_1_1(model, folder):
    """By its own tools, and with a line in the family's voice."""
    (folder / "voices").mkdir()
    record(folder / "voices" / "Try again.wav", seconds=3)
    official, out = micropython.cache_path(model), folder / "old.uf2"
    info = base(model).info
    RELEASE_1_1.simon(
        "image", "--micropython", official, "--recordings", folder / "voices", "--out", out
    )
    old = LittleFlash(Uf2.parse(out.read_bytes()).read(info.filesystem_start, info.filesystem_size))
    return holding(model, {**RELEASE_1_1.firmware(), "voice.bin": old.read("voice.bin"), **OWNED})


def assert_plays(pico):
    assert pico.power_cycle().next_line("Select game.").is_spoken
    assert len(pico.power_cycle().pick(STAR_WARS).solo(2)) == 2
    firmware = filesystem.firmware_files()
    assert {path: pico.file(path) for path in firmware} == firmware
    assert pico.file("crash.txt") is None


def assert_has_the_official(pico, model):
    assert pico.flash.startswith(base(model).program)


def familys_lines(pico):
    return list(voice_bin.own_clips(pico.file("voice.bin")))


def has_the_full_voice(pico):
    return len(pico.file("voice.bin")) > 700_000


@pytest.mark.parametrize("model", ["pico", "pico_w"])
def test_records_and_volume_outlive_each_drag(pico, model):
    pico.drag(the_uf2(model)).louder(then_ms=2500)
    pico.power_cycle().pick(STAR_WARS).solo(5, then_miss=True)
    pico.hear("Try again?")
    saved = pico.saved()
    assert saved["records"] == {"star_wars": 5}
    for _ in range(2):
        pico.drag(the_uf2()).hear("Select game.")
        assert (pico.saved(), pico.file(spare_copy.DRAG_MARKER)) == (saved, None)
        assert_plays(pico)
        saved = pico.saved()  # which now counts that battle too


def test_a_file_that_the_toy_only_read_outlives_a_drag_but_a_deleted_one_stays_deleted(pico):
    pico.drag(holding("pico", {**filesystem.firmware_files(), **OWNED})).hear("Select game.")
    pico.drag(the_uf2()).hear("Select game.")
    assert pico.file("saved.json") == OLD_SAVED
    assert pico.mpremote("rm", ":saved.json", "+", "soft-reset")[0] == 0
    pico.power_cycle().hear("Select game.")
    assert pico.saved() is None
    pico.drag(the_uf2()).hear("Select game.")
    assert pico.saved() is None


@pytest.mark.parametrize("way", ["serial", "bootsel"])
def test_simon_flash_brings_back_the_records_after_a_drag_that_was_cut_off(pico, way):
    pico.drag(holding("pico", {**filesystem.firmware_files(), **OWNED})).hear("Select game.")
    flash, image = bytearray(pico.flash), the_uf2()
    pages = len(base("pico").program) // 256 + 64  # and four blocks of the filesystem
    with pytest.raises(AssertionError, match="still waiting"):
        boot_rom.drag(image[: 512 * pages], flash)
    pico.flash = bytes(flash)
    pico.power_cycle().wait(2000)
    assert pico.file("main.py") is None

    def has_the_firmware(shown):  # sending the voice takes the emulator a minute
        return b"Sending the built-in voice" in shown

    if way == "serial":
        pico.simon("flash", until=has_the_firmware)
    else:
        pico.flash_in_bootsel_mode(until=has_the_firmware)
    pico.power_cycle().hear("Select game.")
    assert (pico.file("saved.json"), pico.file(spare_copy.DRAG_MARKER)) == (OLD_SAVED, None)


def test_starting_again_writes_no_flash(pico):
    pico.drag(the_uf2()).louder(then_ms=2500)
    before = pico.flash
    pico.power_cycle().hear("Select game.")
    assert pico.flash == before


def test_a_power_cut_at_any_write_of_a_restore_or_a_save_loses_nothing(pico):
    records = {f"games/{number}.py": 7 for number in range(40)}  # too long to lie in its folder
    saved = json.dumps({"version": 1, "volume": 3, "records": records}).encode()
    pico.drag(holding("pico", {**filesystem.firmware_files(), "saved.json": saved})).wait(2000)
    states = []
    pico.drag(the_uf2())
    after_each_write(pico.pico.mcu, lambda _: is_noting and states.append(pico.flash))
    is_noting = True
    pico.louder(then_ms=2500)
    is_noting = False
    assert len(states) > 10
    for then_dragged in (False, True):
        volumes = []
        for state in states:
            pico.flash = state
            (pico.drag(the_uf2()) if then_dragged else pico.power_cycle()).wait(400)
            assert pico.saved()["records"] == records
            volumes.append(pico.saved()["volume"])
        assert (volumes, set(volumes)) == (sorted(volumes), {3, 4})


def test_with_1200_records_a_well_used_toy_plays_saves_and_outlives_a_drag(pico):
    records = {f"games/game_{number}.py force": 1 + number % 99 for number in range(1199)}
    saved = json.dumps({"version": 1, "volume": 3, "records": records}).encode()
    files = base("pico").toy_files({**OWNED, "saved.json": saved})
    pico.drag(holding("pico", files))
    for _ in range(3):  # each game is loaded and dropped again, which leaves the heap in pieces
        pico.pick_more(BLUE)
    for length in (5, 6):
        pico.pick(STAR_WARS).solo(length, then_miss=True)
        pico.reply("Try again?", 2)
    assert (pico.saved()["records"], pico.file("crash.txt")) == ({**records, "star_wars": 6}, None)
    assert_plays(pico.drag(the_uf2()))
    assert pico.saved()["records"] == {**records, "star_wars": 6}


def test_a_new_pico_gets_its_toy_with_no_question(pico):
    status, said = pico.flash_in_bootsel_mode()
    assert (status, pico.images, "[y/n]" in said) == (0, 1, False), said
    assert_has_the_official(pico, "pico")
    assert has_the_full_voice(pico)
    assert_plays(pico)


def test_a_pico_w_toy_of_release_1_1_keeps_everything_in_bootsel_mode(pico, tmp_path):
    """For a plain Pico's, see test_family_voices.py."""
    pico.drag(toy_of_release_1_1("pico_w", tmp_path)).hear("Select game.")
    (line,) = familys_lines(pico)
    status, said = pico.flash_in_bootsel_mode()
    assert (status, pico.images, "[y/n]" in said) == (0, 1, False), said
    assert_has_the_official(pico, "pico")
    assert {path: pico.file(path) for path in OWNED} == OWNED
    assert familys_lines(pico) == [line]
    assert has_the_full_voice(pico)
    assert_plays(pico)


def test_a_pico_w_that_is_plugged_in_as_usual_keeps_its_micropython(pico, tmp_path):
    pico.drag(toy_of_release_1_1("pico_w", tmp_path)).hear("Select game.")
    (line,) = familys_lines(pico)
    status, said = pico.simon("flash")
    assert (status, "too little room for the full voice" in said) == (0, True), said
    assert_has_the_official(pico, "pico_w")
    assert {path: pico.file(path) for path in OWNED} == OWNED
    assert familys_lines(pico) == [line]
    assert_plays(pico)


def test_a_strangers_files_on_a_pico_w_outlive_a_move_that_is_cut_off(pico, computer):
    pico.drag(holding("pico_w", STRANGERS))
    writes = []
    after_each_write(pico.pico.mcu, writes.append)
    status, said = pico.flash_in_bootsel_mode("--yes", until=lambda _: len(writes) > 100)
    assert (status, "Moving its files" in said) == (1, True), said

    pico.power_cycle().wait(1000)
    status, said = pico.simon("flash", "--yes")
    assert (status, "Moving its files" in said) == (0, True), said
    assert_has_the_official(pico, "pico")
    assert pico.file("lib/deep/data.bin") == STRANGERS["lib/deep/data.bin"]
    assert computer.backed_up == {("boot.py", STRANGERS["boot.py"])}
    assert has_the_full_voice(pico)
    assert_plays(pico)


def test_a_power_cut_at_any_write_of_a_move_loses_nothing(pico, tmp_path):
    script = tmp_path / "move.py"
    script.write_text(
        (Path(bootsel.__file__).parent / "on_pico/filesystems.py").read_text()
        + f"start = min(survey({bootsel._SPARE_COPIES})[1])\n"
        + "assert start == _OWN or move_from(start)\n"
    )
    pico.drag(holding("pico_w", OWNED))
    pico.drag(build.without_mounting(base("pico")).to_bytes()).wait(500)
    states = []
    after_each_write(pico.pico.mcu, lambda _: states.append(pico.flash))
    assert pico.mpremote("run", script) == (0, "")
    cuts = list(dict.fromkeys(states))
    assert len(cuts) > 10
    for state in cuts:
        pico.flash = state
        pico.power_cycle().wait(500)
        assert pico.mpremote("run", script) == (0, "")
        assert {path: pico.file(path) for path in OWNED} == OWNED
        states.clear()


def test_files_that_are_too_many_to_move_stay_with_the_pico_ws_micropython(pico):
    log = bytes(range(256)) * 2400
    pico.drag(holding("pico_w", {"log.bin": log}))
    _, said = pico.flash_in_bootsel_mode("--yes")
    assert (pico.images, "too many to move" in said) == (2, True), said
    assert_has_the_official(pico, "pico_w")
    assert pico.file("log.bin") == log


def test_files_that_cannot_be_read_are_not_formatted(pico):
    boot_sector = (bytes(54) + b"FAT12").ljust(510, b"\0") + b"\x55\xaa"
    pico.pico.flash_image(Uf2(RP2040, {FLASH + 0x100000: boot_sector}))
    before = pico.flash[0xA0000:]
    status, said = pico.flash_in_bootsel_mode("--yes")
    assert (status, "with --erase" in said) == (1, True), said
    assert pico.flash[0xA0000:] == before


def test_erase_leaves_nothing_that_a_drag_could_bring_back(pico):
    pico.drag(holding("pico", {**filesystem.firmware_files(), **OWNED})).hear("Select game.")
    status, said = pico.flash_in_bootsel_mode("--erase", "--yes")
    assert status == 0, said
    pico.power_cycle().hear("Select game.")
    assert [pico.file(path) for path in OWNED] == [None] * len(OWNED)
    erased = pico.flash
    assert_plays(pico)
    pico.flash = erased  # since playing saves something
    pico.drag(the_uf2()).hear("Select game.")
    assert pico.saved() is None
