"""Saved data, on a real littlefs."""

import json
from itertools import pairwise

import numpy as np
import pytest

from simon_tools.sim.bench.flash import LittleFlash
from support import BLUE, STAR_WARS, PoweredToy, flash_with

# Exactly as release 1.0 wrote it. Every later release has to open this.
VERSION_1 = b'{"force_record": 5, "volume": 3, "version": 1, "record": 6}'


def loaded(flash):
    """What the firmware makes of this flash."""
    toy = PoweredToy(flash=flash)
    toy.hear("Select game.")
    settings = toy.pico.importer.load("simon.console.settings").Settings()
    records = toy.pico.importer.load("simon.station.records").Records(
        settings, "star_wars", "highest"
    )
    return settings.volume, *(records.best(force, False) or 0 for force in (False, True))


def test_a_version_1_file_opens_whole():
    assert loaded(flash_with("saved.json", VERSION_1)) == (3, 6, 5)


def test_a_change_keeps_the_other_values():
    toy = PoweredToy(flash=flash_with("saved.json", VERSION_1))
    toy.louder()
    records = {"star_wars": 6, "star_wars force": 5}
    assert toy.stored() == {"version": 1, "volume": 4, "records": records}
    assert toy.stored("saved-damaged.json") is None


def test_a_file_saved_by_a_windows_editor_opens():
    edited = b"\xef\xbb\xbf" + VERSION_1.replace(b", ", b",\r\n") + b"\r\n"
    assert loaded(flash_with("saved.json", edited)) == (3, 6, 5)


def test_nothing_is_written_without_a_change():
    toy = PoweredToy().pick(STAR_WARS)
    writes = len(toy.pico.flash.history)
    toy.solo(4, then_miss=True)
    toy.wait(200_000)
    assert len(toy.pico.flash.history) == writes


def test_a_record_is_written_after_its_last_press_and_before_the_toy_speaks():
    toy = PoweredToy().pick(STAR_WARS)
    toy.solo(7)
    *colors, last = toy.next_playback().colors
    toy.repeat(colors, 0)
    assert toy.stored() is None
    toy.down(last)
    toy.hear("[music]")
    assert toy.stored()["records"]["star_wars"] == 8


@pytest.mark.parametrize("old", [None, VERSION_1])
def test_a_power_cut_at_any_flash_write_leaves_the_old_values_or_the_new(old):
    flash = LittleFlash(flash_with("saved.json", old).history[-1]) if old else LittleFlash()
    toy = PoweredToy(flash=flash)
    volume, *records = loaded(LittleFlash(flash.history[0]))
    for step in range(2):
        start = len(flash.history) - 1
        toy.louder()
        states = flash.history[start:]
        for before, after in pairwise(flash.history[start:]):
            changed = np.flatnonzero(np.frombuffer(before, "B") != np.frombuffer(after, "B"))
            for cut in changed[1 :: max(1, len(changed) // 3)]:  # in the middle of a write, too
                states.append(after[:cut] + before[cut:])
        assert {loaded(LittleFlash(state)) for state in set(states)} == {
            (volume + step, *records),
            (volume + step + 1, *records),
        }


@pytest.mark.parametrize(
    "contents",
    [b"", b"\xff\xfe\x00", b'{"version": 1, "vol', b"[1]", b"7", b'{"volume": 2}', b"[" * 3000],
    ids=["empty", "binary", "cut", "list", "number", "no version", "deep"],
)
def test_a_damaged_file_gives_the_defaults_and_is_kept_when_it_is_replaced(contents):
    toy = PoweredToy(flash=flash_with("saved.json", contents))
    toy.louder()
    assert toy.stored() == {"version": 1, "volume": 7, "records": {}}
    assert toy.pico.flash.read("saved-damaged.json") == contents


@pytest.mark.parametrize("volume", [0, 9, "3", 2.5, None, True])
def test_one_bad_value_does_not_cost_the_others(volume):
    stored = {"version": 1, "volume": volume, "record": 40, "force_record": "5"}
    assert loaded(flash_with("saved.json", stored)) == (6, 40, 0)


def test_a_newer_versions_file_is_left_alone():
    newer = {"version": 2, "volume": 1, "record": [1, 2]}
    toy = PoweredToy(flash=flash_with("saved.json", newer))
    toy.louder()
    assert toy.chip.volume == 20
    assert toy.stored() == newer


def test_with_a_full_flash_the_toy_plays_on_and_keeps_its_values_until_off():
    flash = LittleFlash()

    def refuse(_old, _new):
        raise OSError(28, "ENOSPC")

    flash.rename = refuse
    toy = PoweredToy(flash=flash)
    toy.louder()
    toy.pick(STAR_WARS).solo(2)
    assert (toy.stored(), toy.chip.volume) == (None, 20)


def test_a_negative_record_is_no_record():
    stored = {"version": 1, "record": -1, "force_record": -1}
    assert loaded(flash_with("saved.json", stored)) == (6, 0, 0)


def test_damaged_records_cost_nothing_else_and_the_file_is_kept():
    stored = {"version": 1, "volume": 3, "record": 6, "records": [7]}
    toy = PoweredToy(flash=flash_with("saved.json", stored))
    toy.louder()
    assert toy.stored() == {"version": 1, "volume": 4, "records": {"star_wars": 6}}
    assert toy.stored("saved-damaged.json") == stored


def test_a_file_of_release_1_1_opens_whole():
    records = {"endless padawan": 9, 'games/Zoë "1".py force': 3}
    stored = {"version": 1, "volume": 3, "record": 12, "force_record": 0, "records": records}
    toy = PoweredToy(flash=flash_with("saved.json", stored))
    toy.louder()
    assert toy.stored() == {"version": 1, "volume": 4, "records": {**records, "star_wars": 12}}


def test_what_this_release_does_not_understand_is_written_back():
    records = {"endless": 9999, "lap": {"ms": 812, "lowest": True}}
    stored = {"version": 1, "volume": 3, "from later": [0, {"a": None}], "records": records}
    toy = PoweredToy(flash=flash_with("saved.json", stored))
    toy.louder()
    assert (toy.stored(), toy.stored("saved-damaged.json")) == ({**stored, "volume": 4}, None)


def test_a_record_that_makes_no_sense_is_kept_when_it_is_beaten():
    stored = {"version": 1, "records": {"star_wars": "7"}}
    toy = PoweredToy(flash=flash_with("saved.json", stored)).pick(STAR_WARS)
    toy.solo(5, then_miss=True)
    toy.hear("Try again?")
    assert toy.stored()["records"] == {"star_wars": 5}
    assert toy.stored("saved-damaged.json")["records"] == stored["records"]


def test_a_second_damaged_file_does_not_replace_the_first():
    flash = LittleFlash(b"\xff" * 65536)
    flash.write("saved.json", b"[2]")
    flash.write("saved-damaged.json", b"[1]")
    toy = PoweredToy(flash=flash)
    toy.louder()
    assert [toy.stored(f"saved-damaged{end}.json") for end in ("", "-2")] == [[1], [2]]


@pytest.mark.parametrize(("count", "volume", "record"), [(1199, 4, 5), (1200, 4, 0), (1201, 3, 0)])
def test_1200_records_are_read_back_and_a_file_with_more_is_left_alone(count, volume, record):
    records = {f"games/{number}.py": 1 + number % 99 for number in range(count)}
    flash = LittleFlash(b"\xff" * 131072)
    flash.write("saved.json", json.dumps({"version": 1, "volume": 3, "records": records}).encode())
    toy = PoweredToy(flash=flash)
    toy.louder()
    toy.pick(STAR_WARS).solo(5, then_miss=True)
    toy.hear("Try again?")
    stored = toy.stored()
    assert stored["records"].pop("star_wars", 0) == record
    assert (stored["volume"], stored["records"]) == (volume, records)


@pytest.mark.parametrize("error", [MemoryError(), OSError(5, "EIO")])
def test_a_file_that_cannot_be_read_is_not_overwritten(error):
    flash = flash_with("saved.json", VERSION_1)

    def fail(_path):
        raise error

    flash.read = fail
    PoweredToy(flash=flash).louder()
    del flash.read
    assert flash.read("saved.json") == VERSION_1


@pytest.mark.parametrize(
    ("old", "kept_as"), [(b"x" * 5000, "crash.txt"), (b"\xff\xfe", "crash-damaged.txt")]
)
def test_a_crash_loses_nothing_of_a_long_or_damaged_report(old, kept_as):
    broken = b"from simon.station.script import NO as NAME\nasync def play(_): 1 / 0\n"
    toy = PoweredToy(
        flash=flash_with("crash.txt", old), files={"games/a.py": broken}, may_crash=True
    )
    toy.pick_more(BLUE).hear("Select game.")
    assert "ZeroDivisionError" in toy.stored("crash.txt")
    assert toy.pico.flash.read(kept_as).startswith(old)
