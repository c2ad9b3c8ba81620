import subprocess
import sys

import numpy as np
import pytest

from simon_dev.studio import grading, production
from simon_tools.common import facts
from simon_tools.common.errors import SimonError
from simon_tools.voice import audio, decoding, mastering, pack

TRACKS = {clip.words: clip for clip in production.pack_clips()}


@pytest.fixture(scope="module")
def sounds():
    return {words: pack.samples(clip) for words, clip in TRACKS.items()}


def test_the_pack_has_the_clips_that_the_script_needs_and_no_other():
    files = {f"{path.parent.name}/{path.name}" for path in pack.FOLDER.glob("*/*")}
    assert files == set(map(pack.file_name, TRACKS.values()))
    assert {entry.words: clip for clip, entry in pack.entries().items()} == TRACKS
    assert pack.tracks() == list(facts.tracks())
    assert all(300 <= pack.length_ms(track) <= 4000 for track in facts.tracks())


def test_whisper_has_understood_the_pack_as_it_is_now():
    """If a clip or its joining has changed since, run `make voice`."""
    heard = production.Log(production.LOG).heard
    digests = production.sound_digests(pack.FOLDER)
    assert [track.words for track, digest in digests.items() if digest not in heard] == []
    assert grading.failures({track: heard[digest] for track, digest in digests.items()}) == []


def test_the_pack_is_within_1_mb():
    assert sum(path.stat().st_size for path in pack.FOLDER.rglob("*")) <= 1_000_000


def test_the_index_gives_the_lengths_of_the_clips(sounds):
    for words in ("Fire!", "[music]"):
        decoded = decoding.decode(pack.FOLDER / pack.file_name(TRACKS[words]))
        assert audio.duration_ms(decoded) == pack.entries()[TRACKS[words]].ms
    for words, pcm in sounds.items():
        assert pcm.dtype == np.int16
        assert pcm.shape == (pack.entries()[TRACKS[words]].ms * audio.RATE / 1000,)


def test_loudness_is_even_and_nothing_clips(sounds):
    for words, pcm in sounds.items():
        if words != "[silence]":
            loudness = audio.loudness(audio.from_pcm(pcm))
            assert loudness == pytest.approx(mastering.LOUDNESS_LUFS, abs=2), words
            assert np.abs(audio.from_pcm(pcm)).max() < 0.95, words


def test_fire_sounds_within_20_ms(sounds):
    assert np.abs(sounds["Fire!"][: audio.RATE * 20 // 1000]).max() > 32768 / 50


def test_the_silent_track_is_digital_silence(sounds):
    assert audio.duration_ms(sounds["[silence]"]) == 300
    assert not sounds["[silence]"].any()


def test_a_missing_clip_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(pack, "FOLDER", tmp_path)
    with pytest.raises(SimonError, match=r"01/028\.opus cannot be read"):
        pack.samples.__wrapped__(TRACKS["Fire!"])


def test_lengths_need_no_slow_import():
    program = (
        "import sys; from simon_tools.common import facts;"
        "from simon_tools.voice import pack;"
        "pack.length_ms(facts.tracks()[0]); print({'numpy', 'av'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
