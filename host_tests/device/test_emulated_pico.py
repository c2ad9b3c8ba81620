"""The real commands and the real mpremote, on the emulated Pico's serial port."""

import json

import pytest

from device.plugged_in import PluggedIn
from own_games.examples import game, save
from simon_tools.common.facts import wiring
from simon_tools.common.importer import FIRMWARE
from simon_tools.device.image.build import build_image
from simon_tools.device.image.filesystem import firmware_files
from simon_tools.voice import pack_cache
from support import BLUE, GREEN, STAR_WARS

pytestmark = pytest.mark.emulator

SAVED = {"version": 1, "volume": 3, "record": 17, "force_record": 4}
AFTER_A_BATTLE = {
    "version": 1,
    "volume": 3,
    "records": {"star_wars": 17, "star_wars force": 4},
    "battles": {"star_wars": 1},
}
FIRST_SENT = "simon-update/0"


@pytest.fixture
def emulate(official_micropython):
    toys = []

    def emulate(files=None):
        image = build_image(official_micropython, files) if files else official_micropython.uf2
        toys.append(PluggedIn(image))
        return toys[-1]

    yield emulate
    for toy in toys:
        toy.usb.close()


def older_toy(extra=None):
    """One module differs, in the source name that it carries, and one has since been retired."""
    files = dict(firmware_files())
    files["simon/wiring.mpy"] = files["simon/wiring.mpy"].replace(b"wiring.mpy", b"wiring.old")
    assert files != firmware_files()
    files |= {"simon/retired.mpy": b"M\x06", "saved.json": json.dumps(SAVED).encode()}
    return files | {"voice.bin": pack_cache.voice_bin()} | (extra or {})


def assert_up_to_date(toy, result):
    assert result[0] == 0, result[1]
    assert {path: toy.file(path) for path in firmware_files()} == firmware_files()
    assert toy.file("simon/retired.mpy") is None
    assert toy.file("voice.bin") == pack_cache.voice_bin()


def test_bare_micropython_is_diagnosed_flashed_and_plays(emulate):
    toy = emulate()
    toy.wait(1000)
    toy.builder.lights[:2] = toy.builder.lights[1::-1]
    toy.builder.buttons[5] = []
    status, said = toy.simon("doctor")
    assert status == 1, said
    assert "2 faults found. 1. Trade Federation red button (GP17, pin 22) is open" in said
    assert "2. Naboo green light (GP6, pin 9) and Naboo red light (GP7, pin 10) are swapped" in said

    assert_up_to_date(toy, toy.simon("flash"))
    assert toy.next_line("Select game.").is_spoken


def test_a_game_is_interrupted_for_an_update_that_keeps_the_records(emulate, computer):
    edited = {"simon/wiring.py": (FIRMWARE / "simon/wiring.py").read_bytes()}
    toy = emulate(older_toy(edited))
    toy.pick(STAR_WARS).next_playback()
    assert toy.watchdog_is_on
    result = toy.simon("flash")
    assert_up_to_date(toy, result)
    assert "Sending 2 of" in result[1]
    assert toy.file("simon/wiring.py") is None
    assert computer.backed_up == set(edited.items())
    toy.hear("Select game.")
    assert (json.loads(toy.file("saved.json")), toy.file("crash.txt")) == (AFTER_A_BATTLE, None)


def test_a_sleeping_toy_is_updated_though_the_cable_is_pulled_the_first_time(emulate):
    toy = emulate(older_toy())
    toy.hear("Select game.")
    toy.wait_for(lambda: toy.pico.is_asleep, ms=300_000, step_ms=1007)
    status, said = toy.simon(
        "flash", until=lambda shown: b"Sending" in shown and toy.file(FIRST_SENT)
    )
    assert status == 1
    assert "The update was cut off" in said
    assert toy.file("simon/retired.mpy")
    assert not toy.pico.is_high(wiring.POWER_LATCH)  # or the stopped toy would drain its cells

    toy.power_cycle().hear("Select game.")
    assert_up_to_date(toy, toy.simon("flash"))
    assert json.loads(toy.file("saved.json")) == SAVED


def test_the_repl_outlasts_the_watchdog_and_the_doctor_shows_a_crash(emulate):
    toy = emulate(older_toy({"crash.txt": b"ValueError: planted"}))
    toy.pick(STAR_WARS).wait_for(lambda: toy.senses.hz)
    assert toy.watchdog_is_on
    assert toy.mpremote("exec", "kept = 6")[0] == 0
    toy.wait(20_000)
    assert (toy.shown, toy.pico.is_high(wiring.VOICE_POWER)) == ((0, 0), False)
    assert toy.mpremote("resume", "eval", "kept * 7") == (0, "42")

    status, said = toy.simon("doctor")
    assert status == 0, said
    assert "ValueError: planted" in said
    assert "No faults found." in said
    assert (json.loads(toy.file("saved.json")), toy.file("crash.txt")) == (AFTER_A_BATTLE, None)
    toy.hear("Select game.")
    assert toy.pico.is_high(wiring.POWER_LATCH)
    assert toy.simon("doctor", until=lambda shown: b"Buttons" in shown)[0] == 1
    assert not toy.pico.is_high(wiring.POWER_LATCH)


def test_games_are_flashed_beside_those_copied_by_hand_and_the_doctor_tries_each(emulate, tmp_path):
    by_hand = {
        "games/a typo.py": game(top="print('hello', end=''); oops").encode(),
        "games/hangs.py": game(top="while True: pass").encode(),
        "games/notepad.py": game().encode("utf-16"),
        "games/test_it.py": b"import pytest",
        "games/zz large.py": game().encode(),
        "left-out.txt": b"games/zz large.py\tMemoryError()\n",
    }
    toy = emulate(older_toy(by_hand))
    toy.hear("Select game.")
    mine = game("await station.say(helper.LINE)", top="import helper")
    helper = "from simon.station import script\nLINE = script.number(42)"
    save(tmp_path, {"Zoë 1.py": mine.encode("utf-16"), "helper.py": helper})
    assert_up_to_date(toy, toy.simon("flash", "--games", str(tmp_path)))
    assert {path: toy.file(path) for path in by_hand} == by_hand

    status, said = toy.simon("doctor")
    assert status == 1, said
    assert "Your game games/Zoë 1.py loads." in said
    assert "4 faults found." in said
    assert "left it out when it last tried: MemoryError()" in said
    assert "games/a typo.py, line 3: NameError" in said
    assert "games/hangs.py, line 3: it hangs here." in said
    assert "games/notepad.py cannot load, so the toy leaves it out: it is saved as UTF-16" in said

    toy.more(GREEN).more(GREEN).hear("Quick draw.")  # the hang ends the first listing
    toy.tap(BLUE)
    toy.hear("Forty-two.")


def test_no_name_of_a_file_stops_an_update(emulate, tmp_path, computer):
    name = "n" * 250 + ".py"
    mine = game("await station.say(script.number(42))", top="from simon.station import script")
    toy = emulate(older_toy({f"games/{name}": b"# earlier", "replaced-1/main.py": b"1"}))
    toy.hear("Select game.")
    not_utf_8 = r"for path in b'\xff', b'replaced-1/\xfe': open(path, 'w').close()"
    assert toy.mpremote("exec", not_utf_8)[0] == 0
    assert_up_to_date(toy, toy.simon("flash", "--games", save(tmp_path, {name: mine})))
    assert toy.file(f"games/{name}") == mine.encode()
    assert {path for path, _ in computer.backed_up} == {
        f"games/{name}",
        "replaced-1/main.py",
        r"replaced-1/\udcfe",
    }
    assert len(toy.pick(STAR_WARS).solo(2)) == 2
    toy.power_cycle().pick_more(BLUE).hear("Forty-two.")
