"""Telling a family's recordings from ours, in what the earlier releases' own code wrote."""

import shutil
import zipfile

import numpy as np
import pytest

from releases import RELEASE_1_0, RELEASE_1_1
from simon_tools.common.facts import lines
from simon_tools.voice import audio, pack, unmarked, voice_bin
from simon_tools.voice.card import write_card

# A whole line, an effect, a word of each kind, and joined lines that are recorded whole.
FAMILYS = {
    "fire": "01/028",
    "buzz": "02/004",
    "naboo": "01/054",
    "three": "07/003",
    "zero": "words/zero",
    "move": "words/move",
    "you reached": "words/reached",
    "23": "07/023",
    "move 4": "05/004",
    "you reached 6": "06/006",
    "naboo 1, trade federation 0": "03/001",
}
WRITE_EACH_RATE = """
import pathlib, sys
from simon_tools.built_in import main_file
out, room = pathlib.Path(sys.argv[1]), 10**6
voice = main_file.maker(pathlib.Path(sys.argv[2]))
for number in range(7):
    room = (out / f"{number}.bin").write_bytes(voice(room)) - 1
"""


def own_in(sound, clip=lines.FIRE):
    return unmarked.own_clips(
        {clip: sound.tobytes()}, lambda _: b"", lambda data: np.frombuffer(data, np.int16)
    )


def test_our_clip_is_known_though_another_computer_decoded_it():
    fire = pack.samples(lines.FIRE)
    assert not own_in(fire + np.random.default_rng(1).integers(-8, 9, len(fire), np.int16))


def test_another_clip_of_just_the_same_length_and_voice_is_the_familys():
    fire = pack.samples(lines.FIRE)
    for other in (lines.YES, lines.NO, lines.number(5), lines.number(4)):
        assert own_in(np.resize(pack.samples(other), len(fire)))
    assert own_in(fire, lines.YES)
    assert own_in(fire // 2)


def record(studio, names):
    for number, name in enumerate(names):
        studio.save(f"{name}.wav", studio.tone(500 + 50 * number))
    return studio.folder


@pytest.mark.install
@pytest.mark.parametrize("names", [["fire"], FAMILYS])
def test_those_in_a_voice_bin_of_release_1_1_are_found_at_each_rate(studio, tmp_path, names):
    RELEASE_1_1.python("-c", WRITE_EACH_RATE, tmp_path, record(studio, names))
    for number, periods in enumerate(voice_bin.PERIODS):
        old = (tmp_path / f"{number}.bin").read_bytes()
        own = voice_bin.own_clips(old)
        assert own.keys() == {FAMILYS[name] for name in names}
        before = voice_bin._tracks_in(old)
        now = voice_bin._tracks_in(voice_bin.VoiceBin(voice_bin.Voice(), own).contents(periods))
        for track in (t for t in before if any(c.blocks in before[t] for c in own.values())):
            assert now[track] == before[track]


@pytest.mark.install
@pytest.mark.parametrize(
    ("release", "names"),
    [
        (RELEASE_1_0, ["fire"]),
        (RELEASE_1_0, ["buzz", "move 4", "naboo 1, trade federation 0"]),
        (RELEASE_1_1, ["fire"]),
        (RELEASE_1_1, FAMILYS),
    ],
)
def test_those_on_a_card_are_kept(studio, card, tmp_path, release, names):
    release.simon("card", card, "--recordings", record(studio, names))
    write_card(tmp_path / "fresh", studio.folder)
    shutil.rmtree(studio.folder)
    before = {path: path.read_bytes() for path in card.glob("*/*.wav")}
    write_card(card)
    with zipfile.ZipFile(card / "simon-recordings.zip") as archive:
        assert set(archive.namelist()) == {f"{FAMILYS[name]}.wav" for name in names}
    for path in (card / f"{FAMILYS[name]}.wav" for name in names if "words" not in FAMILYS[name]):
        assert path.read_bytes() == before[path]
    for fresh in (tmp_path / "fresh").glob("*/*.wav"):
        kept = card / fresh.relative_to(tmp_path / "fresh")
        lengths = [audio.duration_ms(audio.pcm_of_wav(each.read_bytes())) for each in (kept, fresh)]
        assert lengths[0] == pytest.approx(lengths[1], abs=20)
