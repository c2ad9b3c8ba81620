"""A builder's games, from a folder outside the checkout, on the image that `simon image` writes."""

import itertools
import re

import pytest

from own_games.examples import game, record, save, save_example
from simon_dev.emulator.emulator import Emulator
from simon_tools.cli import main
from simon_tools.common.importer import FIRMWARE
from simon_tools.device.image import filesystem
from simon_tools.device.image.build import build_image, load_base
from simon_tools.device.image.uf2 import Uf2
from simon_tools.own_games.folder import read_games
from simon_tools.own_games.proofreading import GAME_KB, HELPER_KB, STATEMENT_KB
from simon_tools.sim.bench.strict.budget import DATA_BYTES, DEEPEST_CALL
from simon_tools.sim.rig.menus import open_more, pick_own_game
from simon_tools.sim.rig.players import Match, Players
from support import BLUE, GREEN, NABOO, STAR_WARS, PoweredToy

pytestmark = pytest.mark.emulator


def test_the_manuals_game_is_picked_spoken_and_won_after_another_has_crashed(tmp_path):
    folder = save(save_example(tmp_path / "my_games"), {"crash.py": game("1 / 0")})
    record(folder / "reverse.wav")
    assert main(["image", "--games", str(folder), "--out", str(tmp_path / "toy.uf2")]) == 0
    toy = PoweredToy(pico=Emulator(Uf2.parse((tmp_path / "toy.uf2").read_bytes())))

    pick_own_game(toy, 0, 2)
    toy.hear("That game has a mistake.")
    assert b'games/crash.py", line 5' in toy.pico.files().read("crash.txt")

    pick_own_game(toy, 1, 2)
    assert toy.next_line("Reverse Simon.").voice == "built-in"
    for _ in range(6):
        toy.repeat(toy.next_playback().colors[::-1], NABOO)
    assert toy.next_words(2) == ["Congratulations!", "Select game."]


def _levels(kind):
    """Pieces of code without end, each with new names."""
    for n in itertools.count():
        yield {
            "small": f"def bonus_{n}(points):\n    return points * {n} + {n % 7}\n",
            "dense": f"async def level_{n}(station, lives):\n"
            f"    sequence = [chance.one_of((0, 1, 2)) for _ in range({n})]\n"
            "    if not await station.hear(sequence, 0) or lives < 3 and len(sequence) % 2:\n"
            "        await station.flash(1 << lives, 440 + 10 * lives, 200)\n",
            "tables": f"TABLE_{n} = [\n" + "    (0, 1, 2, 3, 420, 3000),\n" * 20 + "]\n",
        }[kind]


def large_game(kind, kilobytes, number):
    text, size = "\ufefffrom simon.station import chance, script\r\n", 0
    for code in _levels(kind):
        text += "# A comment, which is not code. It's 'quoted', too.\n" * (len(code) // 40) + code
        size += len(code)
        if size > kilobytes * 1024:
            break
    play = "async def play(station):\n    await station.say(script.DROID_CHIRP)\n"
    return f"{text}NAME = script.number({number})\n{play}".encode()


def with_games(files, chip="original", **emulator):
    base = load_base()
    files = filesystem.with_voice({**filesystem.firmware_files(), **files}, base.blocks)
    return PoweredToy(pico=Emulator(build_image(base, files), **emulator), chip=chip)


def test_the_largest_games_load_every_time_with_a_chip_and_in_a_well_used_heap():
    kinds = ("small", "dense", "tables")
    files = {f"games/{n}.py": large_game(kinds[n - 1], GAME_KB, n) for n in (1, 2, 3)}
    toy = with_games(files, cache_misses=True)
    Players(toy, Match(pilots=("padawan", "droid1")), 0).set_pilots()
    for index, ours in enumerate(("ultimate", "sorry", "challenge", "counterattack")):
        Players(toy, Match(ours), 0).pick()
        toy.wait(15_000)
        toy.down(0, 1, 2, 3)
        toy.wait(1400)
        toy.skip_cues()
        toy.up(0, 1, 2, 3)
        toy.more(GREEN).hear("Quick draw.")
        assert toy.next_words(3) == ["One.", "Two.", "Three."], toy.pico.files().read(
            "left-out.txt"
        )
        toy.tap(3 + index % 3)
        assert toy.next_line("[droid chirp]", "That game has a mistake.").text == "[droid chirp]"


def test_a_game_at_the_limits_that_the_pc_allows_plays(tmp_path):
    rows = ", ".join(f"({n}, 1, 2, 3, 420, 3000)" for n in range(STATEMENT_KB * 1024 // 27))
    helper = "".join(itertools.islice(_levels("tables"), HELPER_KB * 1024 // 520))
    nesting = "def nest(n, a=1, b=2): return n and nest(n - 1)"
    holding = f"rows = [bytearray(1984) for _ in range({DATA_BYTES // 2000 - 1})]"
    say = "await station.say(script.DROID_CHIRP)"
    files = {
        "a.py": game(say, top=f"TABLE = [{rows}]"),
        "b.py": game(say, top="import helper"),
        "c.py": game(f"nest({DEEPEST_CALL - 1})", holding, say, top=nesting),
        "helper.py": helper,
    }
    found = read_games(save(tmp_path, files))
    for toy in (PoweredToy(files=found.files), with_games(found.files)):
        for index in range(3):
            pick_own_game(toy, index, 3)
            assert (
                toy.next_line("[droid chirp]", "That game has a mistake.").text == "[droid chirp]"
            )


def test_a_folder_with_packages_and_data_plays_as_on_the_pc(tmp_path):
    path = "levels.json"
    level = f"json.load(open({path!r}))[FIRST]"
    top = "import json; from parts.deep.levels import FIRST"
    files = {
        "mine.py": game(f"await station.say(script.number({level}))", top=top),
        "parts/base.py": "FIRST = 1",
        "parts/deep/levels.py": "from ..base import FIRST",
        "levels.json": "[3, 7]".encode("utf-8-sig"),
    }
    found = read_games(save(tmp_path, files))
    for toy in (PoweredToy(files=found.files), with_games(found.files)):
        pick_own_game(toy, 0, 1)
        assert toy.next_line("Seven.", "That game has a mistake.").text == "Seven."


def test_a_game_that_the_heap_cannot_hold_leaves_its_reason():
    toy = with_games({"games/huge.py": b"TABLE = [[n] for n in range(50_000)]"})
    toy.more(GREEN).hear("Quick draw.")
    assert toy.pico.files().read("left-out.txt").startswith(b"games/huge.py\tMemoryError")


def test_a_crash_names_the_firmwares_own_files_and_lines():
    toy = with_games({"games/mine.py": game("station.tone(1)").encode()})
    toy.pick_more(BLUE).hear("That game has a mistake.")
    report = toy.pico.files().read("crash.txt").decode()
    places = re.findall(r'File "/(simon/.*)", line (\d+)', report)
    quoted = [(FIRMWARE / file).read_text().split("\n")[int(n) - 1].strip() for file, n in places]
    assert quoted[-3] == "await game.play(station)"
    assert quoted[-1].startswith('raise ValueError(f"a tone is')


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("raise KeyboardInterrupt", "GameInterrupt"),
        ("raise BaseException", "BaseException"),
        ("while True: HOARD.append([HOARD.pop(), 0])", "MemoryError"),
        ("kept = None\n    while True: kept = [kept, station]", "MemoryError"),
    ],
)
def test_nothing_that_a_game_raises_leaves_the_toy_dark(body, cause):
    toy = with_games({"games/mine.py": game(body, top="HOARD = [0]").encode()})
    toy.pick_more(BLUE).hear("That game has a mistake.")
    assert cause in toy.pico.files().read("crash.txt").decode()
    assert len(toy.pick(STAR_WARS).solo(2)) == 2


def test_a_games_tasks_end_with_it_and_it_finds_its_files():
    top = "import asyncio\nasync def pest(station):\n    while 1: await station.flash(128, 700, 90)"
    body = (
        "asyncio.create_task(pest(station)); asyncio.get_event_loop().create_task(pest(station))"
        "; await station.say(script.seconds(int(open('time.txt').read())))"
    )
    toy = with_games({"games/mine.py": game(body, top=top).encode(), "games/time.txt": b"1500"})
    toy.pick_more(BLUE).hear("Seconds.")
    toy.hear("Select game.")
    tones = len(toy.senses.tone_log)
    toy.wait(1000)
    assert (toy.senses.tone_log[tones:], toy.senses.lights & 128) == ([], 0)


def test_more_games_opens_within_half_a_second_with_100_games():
    manual = game("await station.say(NAME)", top="from simon.station import chance").encode()
    toy = with_games({f"games/{n}.py": manual for n in range(100)}, None, cache_misses=True)
    open_more(toy)
    toy.hear("More.")
    toy.tap(GREEN, 100, then_ms=0)
    released_us = toy.now_us
    assert toy.next_line("More games.").us - released_us < 500_000
