"""The built image, played through its pins, and held against the bench."""

from itertools import groupby, pairwise

import pytest

from simon_dev.emulator.emulator import Emulator, seeded_image
from simon_dev.pin_hearing import at_the_pins
from simon_tools.cli import main
from simon_tools.common.facts import lines
from simon_tools.device.image.uf2 import Uf2
from simon_tools.sim.bench.bench import Bench
from simon_tools.sim.rig.chip import CLONES
from simon_tools.sim.rig.players import Match, Players
from simon_tools.sim.rig.rig import Rig
from simon_tools.sim.rig.senses import Words
from simon_tools.sim.rig.wear import Wear

pytestmark = pytest.mark.emulator

SEED = 1
HOW_TO_PLAY = {line for name, line in vars(lines).items() if name.startswith("HOW_TO")}
QUESTIONS = {lines.SELECT_GAME, lines.SELECT_LEVEL, lines.USE_THE_FORCE}
TICK_HZ = 1568  # the one pitch that the senses do not round to its name
GLIMPSE_US = 8000  # a real CPU takes a few ms to react to a press, and the bench none


def play(pico, game, chip="original", wear=None):
    rig = Rig(pico, CLONES.get(chip), hearing=at_the_pins)
    rig.wear = wear
    pico.power_on()
    Players(rig, Match(game), SEED).play()
    return rig


def words(rig):
    """Without what a question recites: whether its next line begins is a race with the answer."""
    heard = [cue for cue in rig.senses.cues if isinstance(cue, Words)]
    battle = next(at for at, cue in enumerate(heard) if cue.line in HOW_TO_PLAY)
    return [cue for cue in heard[:battle] if cue.line in QUESTIONS] + heard[battle:]


def perceived(rig):
    """Lights, tones and words as one story, in the order in which they changed."""
    changes = [(us, 0, value) for us, value in rig.senses.light_log]
    changes += [(us, 1, TICK_HZ if abs(hz - TICK_HZ) < 8 else hz) for us, hz in rig.senses.tone_log]
    changes.sort(key=lambda change: change[0])
    # On the bench, a word's light comes on in no time, and so before the first sample.
    shown, steps = [0, 0], [(cue.us - 100, cue.text) for cue in words(rig) if cue.is_spoken]
    for (us, sense, value), (next_us, _, _) in pairwise(changes):
        shown[sense] = value
        if next_us - us > GLIMPSE_US:
            steps.append((us, tuple(shown)))
    steps.sort(key=lambda step: step[0])
    # A pause that only the CPU's work makes is no difference, so pauses are left out.
    story = [step for step, _ in groupby(step for _, step in steps) if step != (0, 0)]
    # A real CPU takes time to load the firmware, so it has less to wait for the voice chip.
    sweep, first_word = story.index((1, 415)), story.index("Select game.")
    return [step for step in story[sweep:first_word] if step[1]] + story[first_word:]


def assert_no_crash(emulator):
    with pytest.raises(OSError, match="ENOENT"):
        print(emulator.files().read("crash.txt").decode())


@pytest.mark.parametrize(
    ("game", "chip"),
    [
        ("sorry", "original"),
        ("challenge", "original"),
        ("ultimate", "original"),
        ("star-wars", "original"),
        *[
            ("counterattack", chip)
            for chip in ("original", "slow", "silent", "checksum-less", None)
        ],
    ],
)
def test_a_game_is_played_to_a_win_just_as_on_the_bench(game, chip):
    emulated = play(Emulator(seeded_image(SEED)), game, chip)
    assert any(cue.text.endswith(("wins!", "Congratulations!")) for cue in words(emulated))
    in_time = words(emulated)[2:] if chip == "slow" else words(emulated)  # it boots for 3 s
    assert {cue.voice for cue in in_time} == {"chip" if chip else "built-in"}
    assert_no_crash(emulated.pico)
    on_bench = play(Bench(SEED), game, chip)
    assert [cue.text for cue in words(emulated)] == [cue.text for cue in words(on_bench)]
    assert perceived(emulated) == perceived(on_bench)


@pytest.mark.parametrize("game", ["star-wars", "challenge", "counterattack", "ultimate", "sorry"])
def test_worn_contacts_change_no_game(game):
    def lines_heard(rig):
        return [cue.text for cue in words(rig)]

    worn = play(Emulator(seeded_image(SEED), cache_misses=True), game, wear=Wear(SEED))
    assert_no_crash(worn.pico)
    assert lines_heard(worn) == lines_heard(play(Bench(SEED), game))


def test_the_file_that_simon_image_writes_plays_another_game_after_each_power_on(tmp_path):
    assert main(["image", "--out", str(tmp_path / "toy.uf2")]) == 0
    rig = Rig(Emulator(Uf2.parse((tmp_path / "toy.uf2").read_bytes())), hearing=at_the_pins)
    sequences = []
    for _ in range(2):
        rig.pico.power_on()
        Players(rig, Match("ultimate", level=4), SEED).pick()
        sequences.append(rig.next_playback().colors)
    assert sequences[0] != sequences[1]


@pytest.mark.parametrize("game", ["challenge", "counterattack", "ultimate", "quick-draw"])
def test_a_padawan_plays_a_droid_to_the_end(game):
    rig = Rig(Emulator(seeded_image(SEED)), hearing=at_the_pins)
    rig.pico.power_on()
    Players(rig, Match(game, pilots=("padawan", "droid2")), SEED, span=2).play()
    assert_no_crash(rig.pico)
    said = [cue.text for cue in rig.senses.cues if isinstance(cue, Words)]
    assert {"Padawan.", "Droid.", "Level two."} <= set(said)
    assert said[-2] in ("Naboo wins!", "Trade Federation wins!")
    assert ("Follow the lights." in said) == (game in ("challenge", "counterattack"))
    assert any(flash.lights & 0xF0 for flash in rig.senses.flashes[8:])  # the droid's presses
