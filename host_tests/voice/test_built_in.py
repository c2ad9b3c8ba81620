"""The built-in voice's file: its sound, and its fit."""

import io

import numpy as np
import pytest

from simon_tools.common.facts import lines, voice_file
from simon_tools.device.image import filesystem
from simon_tools.voice import adpcm, audio, pack_cache, shaping, voice_bin
from simon_tools.voice.adpcm import decode
from simon_tools.voice.joining import ZERO
from simon_tools.voice.voice import Voice
from simon_tools.voice.voice_bin import VoiceBin


def rate_of(contents):
    return round(64_000 / voice_file.VoiceFile(io.BytesIO(contents)).periods)


@pytest.mark.parametrize(("rate", "least_db"), [(16_000, 20), (8000, 16)])
def test_speech_survives_the_encoding(rate, least_db):
    blocks = adpcm.in_blocks(shaping.duties(Voice().samples(lines.SELECT_GAME), rate))
    wanted, decoded = (
        audio.filtered(each.ravel().astype(np.float32), "highpass=f=400", rate=rate)
        for each in (blocks, decode(adpcm.encode(blocks)))
    )
    assert 20 * np.log10(wanted.std() / (wanted - decoded).std()) > least_db


def test_the_step_grows_as_version_1_of_the_file_has_it():
    """The encoder and both decoders share one table, so they would agree on a wrong one."""
    start = (8000).to_bytes(2, "little") + (512).to_bytes(2, "little")
    values = decode(b"".join(start + bytes([size]) + bytes(127) for size in range(8)))
    assert (values[:, 2] - values[:, 1]).tolist() == [58, 58, 58, 58, 77, 102, 128, 154]


@pytest.mark.parametrize("periods", voice_bin.PERIODS)
def test_the_size_is_known_beforehand_and_the_recordings_read_back(few_tracks, studio, periods):
    own = {lines.FIRE: audio.to_pcm(studio.tone()), ZERO: audio.to_pcm(studio.tone(700))}
    file = VoiceBin(Voice(own))
    contents = file.contents(periods)
    assert 0 <= file.size(periods) - len(contents) <= 4 * voice_file.BLOCK_BYTES
    asked = []
    found, kept = voice_bin.read_back(lambda size: asked.append(size) or contents[:size])
    assert found == periods
    assert contents[: max(asked)].endswith(kept["words/zero"].blocks)  # the pack's are not read
    assert kept.keys() == {"01/028", "words/zero"}  # though no track here has "Zero."
    assert VoiceBin(Voice(), kept).contents(periods) == contents
    assert file.contents(periods, plain=VoiceBin(Voice()).contents(periods)) == contents


def test_a_kept_recording_keeps_its_pitch_and_length_at_a_lower_rate(few_tracks, studio):
    first = VoiceBin(Voice({lines.FIRE: audio.to_pcm(studio.tone(900, seconds=1))})).contents(4)
    again = VoiceBin(Voice(), voice_bin.own_clips(first))
    duties = decode(voice_bin.own_clips(again.contents(8))["01/028"].blocks).ravel()
    assert len(duties) == pytest.approx(8000, abs=400)
    assert np.abs(np.fft.rfft(duties - duties.mean(), 8000)).argmax() == 900
    assert (duties[0], duties[-1]) == (0, 0)
    assert len(again.contents(8)) <= again.size(8)


def test_a_higher_rate_adds_little_noise_to_a_kept_recording(few_tracks):
    speech = Voice().samples(lines.SELECT_GAME)
    dull = voice_bin.own_clips(VoiceBin(Voice({lines.FIRE: speech})).contents(8))
    raised = voice_bin.own_clips(VoiceBin(Voice(), dull).contents(4))
    before, after = (
        audio.filtered(
            decode(clip.blocks).ravel().astype(np.float32),
            "highpass=f=400",
            rate=voice_bin.rate_of(clip.periods),
        )
        for clip in (dull["01/028"], raised["01/028"])
    )
    assert 20 * np.log10(before.std() / (before - after).std()) > 22


def test_a_recording_of_a_line_that_this_release_lacks_is_carried_along(few_tracks):
    later = {"01/250": voice_bin.Encoded(4, bytes(range(132)))}
    assert voice_bin.own_clips(VoiceBin(Voice(), later).contents(4)) == later


@pytest.mark.parametrize(("blocks", "least_rate"), [(212, 7111), (352, 16_000), (640, 16_000)])
def test_the_pack_fits_each_model_with_room_for_games(blocks, least_rate):
    files = filesystem.with_voice(filesystem.firmware_files(), blocks)
    assert rate_of(files["voice.bin"]) >= least_rate
    games = {f"games/{number}.py": bytes(4000) for number in range(16)}
    assert filesystem.build({**files, **games, "saved.json": bytes(600)}, blocks)


def test_a_move_shares_its_number_with_the_scores():
    file = voice_file.VoiceFile(io.BytesIO(pack_cache.voice_bin()))
    assert file.pieces(5004)[2:] == file.pieces(7004) == file.pieces(3031)[4:6]  # "... four, ..."


def test_a_cache_that_cannot_be_written_is_no_fault(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setattr(pack_cache, "cache_folder", lambda: tmp_path / "file" / "cache")
    monkeypatch.setattr(VoiceBin, "contents", lambda _self, periods: bytes(periods))
    assert pack_cache.voice_bin.__wrapped__(7) == bytes(7)
