import errno
import itertools
import json
import os
import shutil
import struct

import pytest

from simon_tools.common import backups, facts
from simon_tools.common.errors import SimonError
from simon_tools.voice import audio, pack
from simon_tools.voice.card import read_card, write_card
from simon_tools.voice.manifest import Manifest
from simon_tools.voice.voice import Voice

RECORDINGS = "simon-recordings.zip"

pytestmark = pytest.mark.usefixtures("few_tracks")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def put(path, data=b"mine"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def fail_at(monkeypatch, call, error):
    """Makes the `call`th flush of a file raise `error`."""
    calls = itertools.count()

    def fsync(descriptor):
        if next(calls) == call:
            raise error

    monkeypatch.setattr(os, "fsync", fsync)


def test_a_card_has_each_track_as_a_bare_wav_and_lists_them(card, few_tracks):
    write_card(card)
    files = contents(card)
    assert set(files) == {track.file for track in few_tracks} | {
        "tracks.json",
        "simon-card.json",
        RECORDINGS,
    }
    assert json.loads(files["tracks.json"]) == [
        {"file": track.file, "words": track.words, "ms": pack.length_ms(track)}
        for track in few_tracks
    ]
    for track in few_tracks:
        data = Voice().samples(track).astype("<i2").tobytes()
        header = struct.pack(
            "<4sI8sIHHIIHH4sI",
            *(b"RIFF", 36 + len(data), b"WAVEfmt ", 16, 1, 1, 44100, 88200, 2, 16),
            *(b"data", len(data)),
        )
        assert files[track.file] == header + data


def test_a_second_run_writes_nothing(card, capsys, monkeypatch):
    write_card(card)
    fail_at(monkeypatch, 0, AssertionError("a file was written"))
    write_card(card)
    assert "0 written, 7 already there" in capsys.readouterr().out


def test_other_files_stay_as_they_are(card):
    theirs = {"holiday.jpg": b"a", "01/200.wav": b"b", "01/notes.txt": b"c", "MP3/0001.mp3": b"d"}
    for name, data in theirs.items():
        put(card / name, data)
    write_card(card)
    assert contents(card).items() >= theirs.items()


@pytest.mark.parametrize("data", [b"mine", b""])
@pytest.mark.parametrize(
    "name",
    ["01/001.wav", "01/001.WAV", "01/001 song.mp3", "02", "tracks.json", "simon-card.json"],
)
def test_a_foreign_file_in_the_way_stops_everything(card, name, data):
    put(card / name, data)
    with pytest.raises(SimonError, match=name):
        write_card(card)
    assert contents(card) == {name: data}


@pytest.mark.parametrize("name", ["01/001.wav", "tracks.json", "simon-card.json"])
def test_a_file_of_ours_that_was_edited_is_no_longer_ours(card, name):
    write_card(card)
    put(card / name, (card / name).read_bytes()[:-2] + b"!!")
    before = contents(card)
    with pytest.raises(SimonError, match=name):
        write_card(card)
    assert contents(card) == before


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")
def test_nothing_is_written_through_a_link(card, tmp_path):
    card.mkdir()
    (tmp_path / "music").mkdir()
    (card / "01").symlink_to(tmp_path / "music")
    with pytest.raises(SimonError, match=": 01"):
        write_card(card)
    assert contents(tmp_path / "music") == {}


@pytest.mark.parametrize("kept", [0, 1000])
def test_a_card_that_was_pulled_out_too_soon_is_repaired(card, kept):
    write_card(card)
    whole = contents(card)
    put(card / "01/001.wav", whole["01/001.wav"][:kept])
    put(card / "simon-card.part")
    (card / "05/002.wav").unlink()
    write_card(card)
    assert contents(card) == whole


def test_recordings_come_change_and_go(card, studio):
    write_card(card)
    plain = contents(card)
    for hz in (500, 900):
        studio.save("fire.wav", studio.tone(hz, seconds=hz / 4000))
        write_card(card, studio.folder)
        assert studio.pitch(card / "01/028.wav") == pytest.approx(hz, abs=2)
        listed = {entry["words"]: entry for entry in json.loads(contents(card)["tracks.json"])}
        assert listed["Fire!"]["ms"] == ((card / "01/028.wav").stat().st_size - 44) / 88.2
        changed = {name for name, data in contents(card).items() if data != plain[name]}
        assert changed == {"01/028.wav", "tracks.json", "simon-card.json", RECORDINGS}
    write_card(card, toy_voice=True)
    assert contents(card) == plain


@pytest.mark.parametrize("call", range(6))  # manifest, recordings, two tracks, listing, manifest
def test_after_an_interruption_other_recordings_can_be_written(card, studio, monkeypatch, call):
    write_card(card)
    plain = contents(card)
    studio.save("fire.wav")
    studio.save("move two.wav")
    fail_at(monkeypatch, call, KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        write_card(card, studio.folder)
    assert set(contents(card)) == set(plain)
    write_card(card, toy_voice=True)
    assert contents(card) == plain


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        (errno.ENOSPC, "is full. Move some"),
        (errno.EROFS, "read-only. Slide the LOCK"),
        (errno.EACCES, "read-only.*Slide the LOCK"),
        (errno.EIO, "Check that the card is in"),
    ],
)
def test_a_failed_write_says_what_to_do_and_can_be_finished(card, monkeypatch, code, advice):
    fail_at(monkeypatch, 4, OSError(code, os.strerror(code)))
    with pytest.raises(SimonError, match=advice):
        write_card(card)
    assert set(contents(card)) == {"simon-card.json", RECORDINGS, "01/001.wav", "01/008.wav"}
    write_card(card)
    assert len(read_card(card)) == 7


def test_a_copy_of_a_card_is_still_ours(card, studio, tmp_path):
    studio.save("fire.wav")
    write_card(tmp_path / "draft", studio.folder)
    shutil.copytree(tmp_path / "draft", card)
    write_card(card, toy_voice=True)
    assert (card / "01/028.wav").read_bytes() != (tmp_path / "draft/01/028.wav").read_bytes()


def test_recordings_stay_and_are_added_to(card, studio, monkeypatch, few_tracks, computer):
    few_tracks += (facts.lines.number(2),)
    monkeypatch.setattr(facts, "tracks", lambda: few_tracks)
    studio.save("fire.wav", studio.tone(500))
    studio.save("two.wav", studio.tone(700))
    write_card(card, studio.folder)
    first = contents(card)
    for path in studio.folder.iterdir():
        path.unlink()
    write_card(card)
    assert contents(card) == first

    newer = (facts.lines.YES, facts.lines.reached(2))
    monkeypatch.setattr(facts, "tracks", lambda: tuple(sorted((*few_tracks, *newer))))
    studio.save("fire.wav", studio.tone(900))
    write_card(card, studio.folder)
    files = contents(card)
    assert studio.pitch(card / "01/028.wav") == pytest.approx(900, abs=2)
    assert files["05/002.wav"] == first["05/002.wav"]
    assert files["06/002.wav"][-30_000:] == first["05/002.wav"][-30_000:]  # their "two"
    assert files["01/015.wav"] == audio.wav_bytes(Voice().samples(facts.lines.YES))
    assert [path.read_bytes() for path in computer.data.rglob("*.zip")] == [first[RECORDINGS]]


@pytest.fixture
def used_card(card, studio, monkeypatch, few_tracks):
    """Its files. It has a recording, and a line that no earlier release had."""
    newest = max(track for track in pack.entries() if getattr(track, "folder", 0) == 1)
    monkeypatch.setattr(facts, "tracks", lambda: tuple(sorted((*few_tracks, newest))))
    studio.save("fire.wav", studio.tone(500))
    write_card(card, studio.folder)
    return contents(card)


@pytest.mark.parametrize("name", [RECORDINGS, "simon-card.json", "01/028.wav", "tracks.json"])
def test_any_one_deleted_file_comes_back_as_it_was(card, used_card, name, computer):
    (card / name).unlink()
    write_card(card)
    assert (contents(card), computer.backed_up) == (used_card, set())


@pytest.mark.parametrize("kept", [0, 1000])
def test_a_zip_that_is_cut_short_is_made_again_from_the_tracks(card, used_card, kept):
    put(card / RECORDINGS, used_card[RECORDINGS][:kept])
    write_card(card)
    assert contents(card) == used_card


@pytest.mark.parametrize(
    "spoil",
    [
        lambda good: good[:500] + b"!!" + good[502:],
        lambda _: backups.zipped([("01/028.wav", b"an MP3")]),
        lambda _: backups.zipped([("fire.wav", audio.wav_bytes(pack.samples(facts.lines.YES)))]),
    ],
)
def test_a_zip_that_is_damaged_or_of_other_files_is_left_alone(card, used_card, spoil):
    put(card / RECORDINGS, spoiled := spoil(used_card[RECORDINGS]))
    with pytest.raises(SimonError, match=f": {RECORDINGS}. Move"):
        write_card(card)
    assert contents(card) == used_card | {RECORDINGS: spoiled}


def test_a_backup_is_put_back_and_what_it_replaces_is_backed_up(card, used_card, studio, computer):
    studio.save("fire.wav", studio.tone(900))
    write_card(card, studio.folder)
    later = contents(card)
    (backup,) = computer.data.rglob("*.zip")
    shutil.copy(backup, card / RECORDINGS)
    write_card(card)
    assert contents(card) == used_card
    assert ("01/028.wav", later["01/028.wav"]) in computer.backed_up


def test_a_recording_that_release_1_1_added_to_the_card_is_backed_up(card, used_card, computer):
    """That release knows nothing of the zip, and leaves it as it is."""
    theirs = {"01/001.wav": used_card["01/028.wav"]}
    Manifest(card).write(theirs, theirs)
    write_card(card)
    assert computer.backed_up >= theirs.items()


@pytest.mark.parametrize("call", range(6))  # the backup first
def test_an_interruption_loses_no_recording_and_leaves_no_old_word(card, studio, monkeypatch, call):
    tracks = (facts.lines.FIRE, facts.lines.move(2), facts.lines.number(2))
    monkeypatch.setattr(facts, "tracks", lambda: tracks)
    studio.save("fire.wav")
    studio.save("two.wav")
    write_card(card, studio.folder)
    before = contents(card)
    (studio.folder / "fire.wav").unlink()
    studio.save("two.wav", studio.tone(900))
    shutil.copytree(card, card.with_name("twin"))
    write_card(card.with_name("twin"), studio.folder)
    fail_at(monkeypatch, call, KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        write_card(card, studio.folder)
    write_card(card)
    assert contents(card) in (before, contents(card.with_name("twin")))
    assert contents(card)["01/028.wav"] == before["01/028.wav"]


def test_a_line_that_the_pack_lacks_is_left_out_until_it_is_recorded(
    card, monkeypatch, few_tracks, studio, capsys
):
    new = facts.Track(1, 250, "Well played.", "")
    monkeypatch.setattr(facts, "tracks", lambda: (*few_tracks, new))
    write_card(card)
    assert '`make voice`: "Well played."' in capsys.readouterr().out
    assert new.file not in contents(card)
    studio.save("well played.wav")
    write_card(card, studio.folder)
    assert studio.pitch(card / new.file) == pytest.approx(500, abs=2)


def test_a_bad_recording_stops_everything(card, studio):
    studio.save("fire.wav")
    put(studio.folder / "select game.mp3")
    with pytest.raises(SimonError, match=r"select game\.mp3"):
        write_card(card, studio.folder)
    assert not card.exists()


def test_the_report_points_out_skipped_files_and_macos_litter(card, studio, capsys):
    put(card / "01/._001.wav")
    put(studio.folder / "notes.txt")
    studio.save("fire.wav")
    write_card(card, studio.folder)
    report = capsys.readouterr().out
    assert "dot_clean" in report
    assert "notes.txt" in report
    assert (card / "01/._001.wav").exists()


def test_a_card_is_read_as_a_chip_reads_it(card, few_tracks):
    write_card(card)
    (card / "tracks.json").unlink()
    (card / "01/008.wav").unlink()
    (card / "01/001.wav").rename(card / "01/001 mine.WAV")
    put(card / "01/._020.wav")
    put(card / "01/200.wav")  # no track of the toy's, so its form does not matter
    assert {track: pcm.tobytes() for track, pcm in read_card(card).items()} == {
        track: Voice().samples(track).tobytes()
        for track in few_tracks
        if track.file != "01/008.wav"
    }


@pytest.mark.parametrize("name", ["missing", "folder", "folder/file"])
def test_what_is_no_card_is_refused(tmp_path, name):
    put(tmp_path / "folder/file")
    with pytest.raises(SimonError, match="not a voice card"):
        read_card(tmp_path / name)


def test_a_track_in_another_form_is_named(card, studio):
    whole = studio.save("whole.wav").read_bytes()
    for data in (b"", b"mine", whole[:1000], studio.save("slow.wav", rate=8000).read_bytes()):
        put(card / "01/001.wav", data)
        with pytest.raises(SimonError, match=r"001\.wav is not a whole"):
            read_card(card)
