"""`simon doctor` on a bench that is wired wrong in each way."""

import re
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import pytest

from device.builder import SUPPLY, Builder
from simon_tools.common.facts import wiring
from simon_tools.device.checks.report import pin
from simon_tools.sim.rig.chip import CLONES, VOLUME, Chip, Habits, our_card
from support import PoweredToy

CRASH = b'Traceback (most recent call last):\n  File "simon/toy.py", line 7\nKeyError: [red]\xff'


@pytest.fixture
def build(plug_in, simon):
    def build(clone="original", card=our_card, files=None, model="pico"):
        pico = plug_in(files, blocks=8, model=model)
        chip = Chip(pico.bench, CLONES[clone], card()) if clone else None
        toy = SimpleNamespace(pico=pico, bench=pico.bench, builder=Builder(pico.bench, chip))

        def examine():
            result = simon("doctor", person=toy.builder.read)
            toy.said = result.said
            summary = re.search(r"faults? found\.(.*?)(Not tested|Unplug USB|$)", result.said)
            assert summary, result.said
            faults = re.split(r"(?:^|(?<=\.)) \d\. ", summary[1].rstrip())[1:]
            assert result.status == bool(faults)
            return faults

        toy.examine = examine
        return toy

    return build


def assert_finds(toy, *beginnings):
    faults = toy.examine()
    assert len(faults) == len(beginnings), faults
    for fault, beginning in zip(faults, beginnings, strict=True):
        assert fault.startswith(beginning)


def assert_at_rest(toy):
    assert not any(map(toy.bench.is_high, range(29)))
    assert not toy.pico.is_stopped


def cut_busy(toy, level=None):
    drive = toy.bench.drive
    toy.bench.drive = lambda gpio, to: drive(gpio, level if gpio == wiring.VOICE_BUSY else to)


def cut_replies(toy):
    toy.bench.receive = lambda _byte: None


@cache
def at_the_default_volume():
    toy = PoweredToy()
    builder = Builder(toy.pico, toy.chip)
    toy.hear("Select game.")
    return SimpleNamespace(chip_volume=toy.chip.volume, pulse_us=builder.longest_pulse_us)


def test_the_tones_are_as_loud_as_a_new_toys(build):
    toy = build()
    toy.examine()
    assert toy.builder.longest_pulse_us == pytest.approx(at_the_default_volume().pulse_us, rel=0.02)


def test_a_chip_that_drops_a_volume_is_not_heard_at_its_loudest(build, monkeypatch):
    monkeypatch.setitem(CLONES, "it", Habits(drops=(VOLUME,), drops_first=1))
    toy = build("it")
    assert_finds(toy)
    assert toy.builder.chip_volumes == {at_the_default_volume().chip_volume}


def test_physical_pins_skip_the_grounds():
    numbers = {0: 1, 1: 2, 2: 4, 5: 7, 6: 9, 10: 14, 15: 20, 16: 21, 18: 24, 22: 29, 26: 31}
    assert [pin(gpio) for gpio in numbers] == [f"GP{g}, pin {p}" for g, p in numbers.items()]


@pytest.mark.parametrize("clone", CLONES)
def test_a_sound_toy_has_no_fault_with_any_clone(build, clone):
    toy = build(clone)
    assert_finds(toy)
    assert ("never replies" in toy.said) == (not CLONES[clone].replies)
    assert_at_rest(toy)
    assert toy.pico.files == {}


@pytest.mark.parametrize(
    ("kind", "wires", "faults"),
    [
        ("buttons", {1: []}, ["Naboo red button (GP3, pin 5) is open"]),
        (
            "buttons",
            {0: [16], 4: [2]},
            [
                "Naboo green button (GP2, pin 4) and "
                "Trade Federation green button (GP16, pin 21) are swapped"
            ],
        ),
        (
            "buttons",
            {2: [4, 5], 3: [4, 5]},
            ["Naboo yellow button (GP4, pin 6) and Naboo blue button (GP5, pin 7) are joined"],
        ),
        (
            "buttons",
            {0: [3], 1: []},
            [
                "Naboo red button (GP3, pin 5) is open",
                "Naboo green button (GP2, pin 4) is on the wrong pin: move its wire from GP3",
            ],
        ),
        ("lights", {7: []}, ["Trade Federation blue light (GP26, pin 31) is open"]),
        ("lights", {light: [] for light in range(8)}, ["No light comes on"]),
        ("lights", {2: [SUPPLY]}, ["Naboo yellow light (GP8, pin 11) is stuck on"]),
        (
            "lights",
            {0: [7], 1: [6]},
            ["Naboo green light (GP6, pin 9) and Naboo red light (GP7, pin 10) are swapped"],
        ),
        (
            "lights",
            {2: [8, 9], 3: [8, 9]},
            ["Naboo yellow light (GP8, pin 11) and Naboo blue light (GP9, pin 12) are joined"],
        ),
        (
            "lights",
            {0: [7], 1: [8], 2: [6]},
            [
                "Naboo yellow light (GP8, pin 11) is on the wrong pin: move its wire from GP6",
                "Naboo green light (GP6, pin 9) is on the wrong pin: move its wire from GP7",
                "Naboo red light (GP7, pin 10) is on the wrong pin: move its wire from GP8",
            ],
        ),
    ],
)
def test_wrong_wires_are_named(build, kind, wires, faults):
    toy = build()
    for part, gpios in wires.items():
        getattr(toy.builder, kind)[part] = gpios
    assert_finds(toy, *faults)


def test_stuck_buttons_do_not_spoil_the_others(build):
    toy = build()
    toy.bench.drive(18, False)
    toy.builder.sticky = {1}
    assert_finds(
        toy,
        "Trade Federation yellow button (GP18, pin 24) is stuck",
        "Naboo red button (GP3, pin 5) is stuck",
    )


def test_a_slip_of_the_hand_is_no_fault(build):
    toy = build()
    toy.builder.slips = {0: 1, 5: None}
    assert_finds(toy)
    assert "Press Naboo green once more" in toy.said


def test_parts_that_are_not_built_yet_are_no_fault(build):
    toy = build(clone=None)
    toy.builder.buttons[4:] = toy.builder.lights[4:] = [[]] * 4
    toy.builder.tone_speaker_works = False
    toy.builder.not_built = ["Trade Federation pad", "tone speaker", "voice chip"]
    assert_finds(toy)
    assert "Not tested: the Trade Federation pad, the tone speaker, the voice chip." in toy.said
    assert "firmware is not on this Pico yet" in toy.said


def test_silent_speakers(build):
    toy = build()
    toy.builder.tone_speaker_works = toy.builder.voice_speaker_works = False
    assert_finds(
        toy, "The tone speaker (GP15, pin 20) is silent", "The voice chip plays, but is not"
    )


@pytest.mark.parametrize("model", ["pico", "pico2"])
def test_a_chip_without_power(build, model):
    toy = build(clone=None, model=model)
    assert_finds(toy, "The voice chip is silent, and seems to have no power")


def test_a_sound_toy_on_a_pico_2_has_no_fault(build):
    assert_finds(build(model="pico2"))


def test_a_chip_that_gets_no_commands(build):
    toy = build()
    toy.bench.uart_listeners.clear()
    assert_finds(toy, "The voice chip talks, but obeys nothing. Check the wire from GP0, pin 1")


def test_both_serial_wires_wrong(build):
    toy = build()
    toy.bench.uart_listeners.clear()
    cut_replies(toy)
    assert_finds(toy, "The voice chip is silent, though it has power")


def test_missing_replies_are_only_a_note(build):
    toy = build()
    cut_replies(toy)
    assert_finds(toy)
    assert "check the wire from the chip's TX to GP1, pin 2" in toy.said


@pytest.mark.parametrize("clone", ["original", "slowest", "checksum-less-silent"])
@pytest.mark.parametrize(("level", "fault"), [(None, "is missing"), (False, "is stuck low")])
def test_busy(build, clone, level, fault):
    toy = build(clone)
    cut_busy(toy, level)
    assert_finds(toy, f"The voice chip's BUSY (GP10, pin 14) {fault}")


def music():
    return {
        key: (replace(track, words="[a song]"), 180_000) for key, (track, _) in our_card().items()
    }


def cut_short():
    return {key: clip for key, clip in our_card().items() if key < (4, 50)}


@pytest.mark.parametrize(
    ("clone", "card", "fault"),
    [
        ("original", lambda: None, "No card"),
        ("checksum-less", lambda: None, "No card"),
        ("silent", lambda: None, "The voice chip is silent, though it has power"),
        ("original", dict, "Wrong card: the voice chip finds no 01/001.wav"),
        ("original", music, "Wrong card: its 01/001.wav is not the toy's"),
    ],
)
def test_cards(build, clone, card, fault):
    assert_finds(build(clone, card), fault)


def test_an_old_card_is_advice_and_no_fault(build):
    toy = build("silent", cut_short)
    assert_finds(toy)
    assert "The card is old or incomplete, and lacks 04/100.wav, 05/008" in toy.said


FLASHED = {"simon/wiring.mpy": b"M", "voice.bin": b"SIMV"}  # the bench has the real ones


def test_the_built_in_voice_is_heard_through_the_amplifier_with_no_chip(build):
    toy = build(None, files=FLASHED)
    toy.builder.not_built = ["voice chip"]
    assert_finds(toy)
    assert 'Built-in voice Listen for "Select game."' in toy.said
    assert "Not tested: the voice chip." in toy.said
    assert_at_rest(toy)


def test_a_built_in_voice_that_is_missing_is_advice(build):
    toy = build()
    assert_finds(toy)
    assert "The built-in voice is not on this Pico yet" in toy.said


def test_a_built_in_voice_of_another_version_is_a_fault(build):
    toy = build(files=FLASHED)
    toy.bench.files = {"voice.bin": b"SIMV\x02\x00" + bytes(100)}
    assert_finds(toy, "The built-in voice is damaged")


def test_a_built_in_voice_that_plays_unheard_is_a_fault(build):
    toy = build(files=FLASHED)
    toy.builder.understands_built_in_voice = False
    assert_finds(toy, "The built-in voice plays, but is not understood")


@pytest.mark.parametrize("clears", [True, False])
def test_a_crash_is_shown_and_cleared_only_if_wanted(build, clears):
    toy = build(files={"crash.txt": CRASH, "saved.json": b"{}"})
    toy.builder.clears_crashes = clears
    assert_finds(toy)
    assert 'File "simon/toy.py", line 7 KeyError: [red]' in toy.said
    assert set(toy.pico.files) == ({"saved.json"} if clears else {"saved.json", "crash.txt"})


def test_without_a_terminal_it_tells_what_it_can_and_stops(build, simon):
    toy = build(files={"crash.txt": CRASH})
    toy.bench.drive(2, False)
    result = simon("doctor")
    assert result.status == 1
    assert re.search(r"KeyError.*pin 4\) is stuck.*no terminal", result.said)
    assert "crash.txt" in toy.pico.files
    assert_at_rest(toy)


def test_a_nonsense_answer_is_asked_again(build, simon):
    toy = build()
    toy.builder.lights[0] = []
    nonsense = ["9", "", "green", "0 1"]

    def person(text):
        typed = toy.builder.read(text)
        return nonsense.pop() + "\n" if typed == "0\n" and nonsense else typed

    said = simon("doctor", person=person).said
    assert said.count("Which are on?") == 5
    assert "1 fault found" in said


@pytest.mark.parametrize(
    ("error", "status", "why"), [(KeyboardInterrupt, 130, "interrupted"), (OSError, 1, "Lost the")]
)
def test_cut_short_while_the_chip_has_power(build, simon, error, status, why):
    toy = build()

    def cut(source):
        if source.startswith("print(repr(exchange"):
            raise error
        return source

    toy.pico.on_command = cut
    result = simon("doctor", person=toy.builder.read)
    assert result.status == status
    assert why in result.said
    if error is KeyboardInterrupt:
        assert_at_rest(toy)
