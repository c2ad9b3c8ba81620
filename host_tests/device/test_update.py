"""`simon flash` on a Pico that runs MicroPython."""

import os

import pytest
import serial

from simon_tools.common import backups
from simon_tools.common.facts import lines
from simon_tools.device.image import filesystem
from simon_tools.voice import pack_cache

SAVED = {"saved.json": b'{"version": 1, "record": 17}', "crash.txt": b"Traceback"}
OLD = {
    "simon/wiring.mpy": b"M\x06 wiring",
    "simon/toy.mpy": b"M\x06 old toy",
    "simon/retired/game.mpy": b"M\x06 retired",
    "main.py": b"from simon.toy import Toy\n",
}
THEIRS = {"main.py": b"print('mine')", "boot.py": b"import wifi", "saved.json": b"my own data"}

LONG_SCRIPT = (lines.FIRE, lines.MUSIC, lines.DOUBLE_EXPLOSION, *lines.WINS, *lines.COLOR_OUT)

pytestmark = pytest.mark.usefixtures("firmware")


def test_bare_micropython_gets_the_firmware_and_is_restarted(simon, plug_in, firmware):
    pico = plug_in()
    result = simon("flash")
    assert (result.status, pico.files) == (0, firmware)
    assert "Sending 4 of 4" in result.said
    assert "Checked 5 files" in result.said
    assert not pico.is_stopped
    assert not pico.is_open


def test_an_update_keeps_saved_data_and_other_files_and_drops_old_modules(simon, plug_in, firmware):
    kept = SAVED | {"notes.txt": b"mine", "lib/thing.py": b"mine", "boot.py": b"# mine"}
    pico = plug_in(OLD | kept)
    result = simon("flash")
    assert (result.status, pico.files) == (0, firmware | kept)
    assert "Sending 3 of 4" in result.said
    assert "records and the volume are kept" in result.said
    assert "retired" not in pico.littlefs.listdir("simon")


def test_nothing_is_written_when_nothing_changed(simon, plug_in, firmware):
    pico = plug_in(firmware)
    pico.blocks.history = []
    assert "up to date" in simon("flash").said
    assert pico.blocks.history == []


@pytest.mark.parametrize(
    "edited", [{"simon/toy.py": b"# would shadow toy.mpy"}, {"main.py": b"from simon import mine"}]
)
def test_edited_source_is_backed_up(simon, plug_in, firmware, computer, edited):
    pico = plug_in(firmware | edited)
    assert (
        f"earlier {next(iter(edited))}: saved on this computer, in {computer.data}"
        in simon("flash").said
    )
    assert (pico.files, computer.backed_up) == (firmware, set(edited.items()))


def test_a_toy_copied_over_as_source_keeps_its_records(simon, plug_in, firmware, computer):
    by_hand = {"simon/wiring.py": b"SPEAKER = 15", "simon/games/mine.mpy": b"M\x06"}
    pico = plug_in(by_hand | SAVED | {"main.py": firmware["main.py"]})
    assert simon("flash").status == 0
    assert (pico.files, computer.backed_up) == (firmware | SAVED, set(by_hand.items()))


def test_a_folder_gives_way_to_a_module_of_its_name(simon, plug_in, firmware):
    pico = plug_in(OLD | {"simon/toy/__init__.mpy": b"M\x06"})
    assert simon("flash").status == 0
    assert "toy" not in pico.littlefs.listdir("simon")


@pytest.mark.parametrize(
    "theirs", [THEIRS, {"boot.py": b"loop()"}, {"simon/game.mpy": b"M\x06"}, {"simon": b"a file"}]
)
def test_another_program_is_replaced_only_after_asking(simon, plug_in, firmware, computer, theirs):
    pico = plug_in(theirs)
    declined = simon("flash", answers=["", "perhaps", "N"])
    assert (declined.status, pico.files, pico.is_stopped) == (1, theirs, False)
    assert "Nothing was changed" in declined.said

    assert simon("flash", answers=["y"]).status == 0
    assert (pico.files, computer.backed_up) == (firmware, set(theirs.items()))


def test_another_main_beside_the_toy_is_asked_about_and_the_records_stay(
    simon, plug_in, firmware, computer
):
    theirs = {"main.py": b"import simon_says"}
    pico = plug_in(firmware | SAVED | theirs)
    assert simon("flash", answers=["yes"]).status == 0
    assert (pico.files, computer.backed_up) == (firmware | SAVED, set(theirs.items()))


@pytest.mark.parametrize(("answers", "why"), [(None, "no terminal"), ([], "got no answer")])
def test_a_question_that_cannot_be_answered_is_an_error(simon, plug_in, answers, why):
    pico = plug_in(THEIRS)
    result = simon("flash", answers=answers)
    assert (result.status, pico.files) == (1, THEIRS)
    assert why in result.said
    assert "--yes" in result.said


def test_the_backups_of_earlier_releases_move_to_this_computer(simon, plug_in, firmware, computer):
    earlier = {f"replaced-games/mine-{n:08x}.py": bytes([n]) * 3000 for n in range(40)}
    earlier |= {"replaced-1/main.py": b"the first", "replaced-12/simon/toy.py": b"edited"}
    pico = plug_in(OLD | earlier | {"replaced-parts.txt": b"mine"})
    assert simon("flash").status == 0
    assert pico.files == firmware | {"replaced-parts.txt": b"mine"}
    assert computer.backed_up == set(earlier.items())


BY_HAND = {
    "simon/wiring.py": b"15",
    "simon/zoo.py": b"16",
    "boot.py": b"",
    "main.py": OLD["main.py"],
}


@pytest.mark.parametrize(
    "before", [OLD | SAVED, BY_HAND | SAVED, THEIRS], ids=["old toy", "source", "another program"]
)
def test_a_power_cut_at_any_write_is_repaired_and_never_mixes_versions(
    simon, plug_in, firmware, computer, before
):
    pico = plug_in(before, blocks=36)
    states = pico.blocks.history = []
    simon("flash", "--yes")
    code = {path: firmware[path] for path in firmware if path != "voice.bin"}
    for state in states:
        pico = plug_in(flash=state)
        files = pico.files
        program = {path: files[path] for path in files if path.startswith(("main.py", "simon/"))}
        assert "main.py" not in program or program == code or before.items() <= files.items()

        assert simon("flash", "--yes").status == 0
        files = pico.files
        assert {path: files.pop(path) for path in firmware} == firmware
        if before is THEIRS:
            assert computer.backed_up == set(THEIRS.items())
        else:
            assert files == {path: before[path] for path in (*SAVED, "boot.py") if path in before}
    assert len(states) > 20


def test_a_pulled_cable_leaves_the_old_toy_and_says_what_to_do(simon, plug_in):
    pico = plug_in(OLD)

    def pull(source):
        if "append('simon-update/1'" in source:
            raise serial.SerialException("device reports readiness to read but returned no data")
        return source

    pico.on_command = pull
    result = simon("flash")
    assert result.status == 1
    assert "running it again finishes it" in result.said
    assert "Check the cable" in result.said
    assert OLD.items() <= pico.files.items()


def test_a_damaged_file_is_noticed_before_it_replaces_anything(simon, plug_in):
    pico = plug_in(OLD)
    pico.on_command = lambda source: source.replace("TQYgdG95", "TQYgdG96")  # "toy" in base64
    result = simon("flash")
    assert result.status == 1
    assert "did not arrive intact, such as simon/toy.mpy" in result.said
    assert OLD.items() <= pico.files.items()


def test_a_corrupt_filesystem_is_called_so_and_not_tried_for_ever(simon, plug_in):
    pico = plug_in(OLD)
    pico.on_command = lambda source: "raise OSError(84)" if "repr(digest(" in source else source
    assert "files are damaged. If a drag was cut off, drag" in simon("flash").said


def test_a_swap_that_goes_wrong_is_noticed(simon, plug_in):
    pico = plug_in(OLD)
    pico.on_command = lambda source: source.replace(",'simon/toy.mpy')", ",'simon/tox.mpy')")
    assert "did not arrive intact, such as simon/toy.mpy" in simon("flash").said


def test_a_full_flash_changes_nothing(simon, plug_in):
    before = OLD | {"big.bin": bytes(52 * 4000)}
    pico = plug_in(before)
    result = simon("flash")
    assert (result.status, pico.files) == (1, before)
    assert "your files take its room (big.bin 204 KB)" in result.said


def test_micropython_of_another_bytecode_is_refused(simon, plug_in):
    pico = plug_in()
    pico.implementation._mpy = 7
    assert "cannot load the firmware" in simon("flash").said
    assert pico.files == {}


def test_options_for_bootsel_are_not_silently_ignored(simon, plug_in):
    plug_in()
    assert "It keeps its MicroPython" in simon("flash", "--model", "pico_w").said


@pytest.mark.parametrize(
    ("code", "is_old", "blocks"),
    [
        (b"M\x06 toy", True, 128),
        (b"M\x06 toy", True, 62),  # no room for two voices
        (b"M\x06 old", False, 128),
    ],
)
def test_the_voice_is_sent_only_when_it_has_changed(
    simon, plug_in, firmware, script, code, is_old, blocks
):
    script(*LONG_SCRIPT[1:])
    old = pack_cache.voice_bin()
    script(*LONG_SCRIPT)
    voice = pack_cache.voice_bin()
    before = firmware | SAVED | {"simon/toy.mpy": code, "voice.bin": old if is_old else voice}
    pico = plug_in(before, blocks=blocks)
    result = simon("flash")
    assert (result.status, pico.files) == (0, firmware | SAVED | {"voice.bin": voice})
    assert ("Sending the built-in voice" in result.said) == is_old


def test_a_voice_that_just_fits_the_image_is_not_dulled_by_an_update(
    simon, plug_in, firmware, script
):
    script(*LONG_SCRIPT)
    code = {path: firmware[path] for path in firmware if path != "voice.bin"}
    images = (
        filesystem.with_voice(code | {"games/big.txt": bytes(size)}, 90)
        for size in range(180_000, 0, -4000)
    )
    image = next(each for each in images if each["voice.bin"] == pack_cache.voice_bin())
    played_with = image | {"saved.json": bytes(9000), "crash.txt": bytes(2000)}
    pico = plug_in(flash=filesystem.build(played_with, 90))
    assert ("duller" in simon("flash").said, pico.files) == (False, played_with)


def test_the_voice_makes_way_for_firmware_that_has_no_room_to_wait(
    simon, plug_in, firmware, script
):
    script(*LONG_SCRIPT)
    voice = {"voice.bin": pack_cache.voice_bin()}
    pico = plug_in(firmware | voice | {"simon/retired.mpy": bytes(90_000)}, blocks=62)
    result = simon("flash")
    assert (result.status, pico.files) == (0, firmware | voice)
    assert "Sending the built-in voice" in result.said


@pytest.mark.parametrize(
    "contents", [b"my own data", b"SIMV\x02\x00 later", b"SIMV\x01\x00 damaged"]
)
def test_a_voice_bin_that_we_cannot_read_is_backed_up(simon, plug_in, firmware, computer, contents):
    pico = plug_in(OLD | {"voice.bin": contents})
    assert (simon("flash").status, pico.files) == (0, firmware)
    assert computer.backed_up == {("voice.bin", contents)}


@pytest.mark.parametrize(
    "in_the_way",
    [
        {"main.py/notes": b"1"},
        {"voice.bin/notes": b"2"},
        {"simon/games": b"3"},
        {"simon/toy.mpy/notes": b"4"},
        {"simon/" + "n" * 255: b"5"},
        {"simon/" + "deep/" * 12 + "notes": b"6"},
        {'simon/a\\b:"c"\x1b[2J\n': b"7", "simon/A": b"8", "simon/a": b"9"},
    ],
    ids=range(7),
)
def test_whatever_is_in_the_way_is_backed_up(simon, plug_in, firmware, computer, in_the_way):
    pico = plug_in(in_the_way)
    result = simon("flash", "--yes")
    assert (result.status, pico.files) == (0, firmware)
    assert computer.backed_up == set(in_the_way.items())
    assert "\x1b[2J" not in result.said


@pytest.mark.parametrize("folder", ["simon/toy", "main.py", "voice.bin", "simon-update/0"])
def test_an_empty_folder_in_the_way_goes(simon, plug_in, firmware, folder):
    pico = plug_in({path: contents for path, contents in firmware.items() if path != folder})
    pico.littlefs.makedirs(folder)
    assert (simon("flash").status, pico.files) == (0, firmware)
    assert sorted(pico.littlefs.listdir("simon")) == ["games", "toy.mpy", "wiring.mpy"]


def test_nothing_leaves_the_pico_unless_its_backup_is_written(simon, plug_in, computer):
    (computer.data / "simon-station-backups").write_text("a file, where the folder should be")
    pico = plug_in(THEIRS)
    result = simon("flash", "--yes")
    assert (result.status, pico.files) == (1, THEIRS)
    assert "Cannot write" in result.said


def test_a_backup_has_reached_the_disk_before_its_files_leave_the_pico(simon, plug_in, monkeypatch):
    pico, synced = plug_in(THEIRS), []
    monkeypatch.setattr(
        os, "fsync", lambda file: synced.append((os.fstat(file).st_size, pico.files))
    )
    assert simon("flash", "--yes").status == 0
    (backup,) = backups.folder().iterdir()
    assert synced == [(backup.stat().st_size, THEIRS)]


def test_a_backup_that_is_damaged_on_its_way_stops_the_update(simon, plug_in):
    pico = plug_in(OLD | {"simon/mine.py": b"mine"})
    before = pico.files
    pico.on_command = lambda source: source.replace("b2a_base64(data)", "b2a_base64(data.upper())")
    result = simon("flash")
    assert (result.status, pico.files) == (1, before)
    assert "did not arrive intact from the Pico" in result.said
