"""`simon record`, as a program, with SDL's disk driver for its microphone and speakers."""

import os
import subprocess
import sys
import time

import numpy as np
import pygame
import pytest

from simon_dev.most_heard import times_an_hour
from simon_tools import cli
from simon_tools.common.errors import SimonError
from simon_tools.common.facts import lines
from simon_tools.record.folder import Folder, script
from simon_tools.record.sound_card import SoundCard
from simon_tools.record.take import as_on_the_toy, judge
from simon_tools.voice import audio, decoding, recordings
from simon_tools.voice.joining import name_of
from simon_tools.voice.voice import Voice, load_voice

FIRST, SECOND, THIRD = script()[:3]


class Parent:
    """Types at the command, and speaks into a pipe that SDL reads as a microphone."""

    def __init__(self, studio, *lines):
        self.studio = studio
        self.speakers = studio.folder.with_name("speakers")
        reader, self._microphone = os.pipe()
        sdl = {
            "SDL_AUDIODRIVER": "disk",
            "SDL_DISKAUDIOFILEIN": f"/dev/fd/{reader}",
            "SDL_DISKAUDIOFILE": str(self.speakers),
            "SDL_DISKAUDIODELAY": "1",
        }
        self.command = subprocess.Popen(
            [sys.executable, "-m", "simon_tools", "record", studio.folder, *lines],
            env=os.environ | sdl,
            pass_fds=[reader],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        os.close(reader)
        self.shown = self._read_until(b"> ")

    def type(self, key=""):
        self.command.stdin.write(key.encode() + b"\n")
        self.shown = self._read_until((b"> ", b"now, then press Enter. "))
        return self.shown

    def say(self, hz):
        """Returns once it is all in the take."""
        take = max(self.studio.folder.glob("takes/*.wav"), key=lambda path: path.stat().st_mtime_ns)
        pcm = audio.to_pcm(np.resize(self.studio.tone(hz, pause=0.2), 32 * 1024)).tobytes()
        os.write(self._microphone, pcm)
        deadline = time.monotonic() + 20
        while take.stat().st_size < len(pcm):
            assert time.monotonic() < deadline
            time.sleep(0.01)

    def record(self, hz, key=""):
        assert "RECORDING" in self.type(key)
        self.say(hz)
        return self.type()

    def leave(self, keys=b"", signal=None):
        if signal:
            self.command.send_signal(signal)
        os.close(self._microphone)
        return self.command.communicate(keys, timeout=20)[0].decode()

    def _read_until(self, ends):
        shown = b""
        while not shown.endswith(ends):
            shown += (more := self.command.stdout.read(4096))
            assert more, shown
        return shown.decode()


def pitches(studio, pattern):
    return sorted(studio.pitch(decoding.decode(path)) for path in studio.folder.glob(pattern))


@pytest.mark.install
def test_a_sitting_with_a_redo_a_skip_and_a_crash_loses_nothing(studio):
    parent = Parent(studio)
    assert "0 of the 12" in parent.shown
    assert FIRST.words in parent.shown
    assert "Enter: keep" in parent.record(500)
    parent.record(600, "r")
    assert "1 of the 12" in parent.type()
    assert THIRD.words in parent.type("S")
    parent.type()
    parent.say(700)
    parent.leave(signal=9)
    assert pitches(studio, "takes/*.wav") == [500, 600, 700]
    assert list(load_voice(studio.folder).own) == [FIRST]

    parent = Parent(studio)
    assert THIRD.words in parent.shown
    assert "your last take" in parent.shown
    assert "simon flash --recordings" in parent.leave(b"\nq\n")
    own = load_voice(studio.folder).own
    assert {clip: studio.pitch(own[clip]) for clip in own} == {FIRST: 600, THIRD: 700}
    assert Folder(studio.folder).still_to_record()[-1] == SECOND


@pytest.mark.install
def test_a_named_line_replaces_a_familys_file_and_ctrl_c_keeps_the_take(studio):
    old = studio.save("Try again - grandma.mp3", codec="libmp3lame").read_bytes()
    parent = Parent(studio, "Try again?", "move 4")
    parent.record(800)
    assert "Move four." in parent.type()
    parent.type()
    parent.say(900)
    assert "Carry on" in parent.leave(signal=2)
    assert studio.pitch(load_voice(studio.folder).own[lines.TRY_AGAIN]) == 800
    assert [path.read_bytes() for path in studio.folder.glob("takes/*.mp3")] == [old]
    assert pitches(studio, "takes/*.wav") == [800, 900]
    assert np.fromfile(parent.speakers, np.int16).any()


def test_the_name_that_each_line_is_kept_under_is_that_lines(studio, monkeypatch):
    monkeypatch.setattr(recordings, "_mastered", lambda path, is_speech: None)  # for speed
    take = studio.save("take.wav").rename(studio.folder.with_name("take.wav"))
    folder = Folder(studio.folder)
    for clip in script():
        folder.keep(clip, take)
    assert Folder(studio.folder).kept == folder.kept
    assert len(set(folder.kept.values())) == len(script())


def test_a_file_that_the_toy_cannot_use_is_named_before_anything_is_recorded(studio):
    (studio.folder / "naboo.wav").write_bytes(b"damaged")
    with pytest.raises(SimonError, match=r'"naboo.wav" is damaged'):
        Folder(studio.folder)


@pytest.mark.parametrize(
    ("tone", "fault", "can_be_kept"),
    [
        ({"level": 0}, "muted", False),
        ({"level": 0.0005}, "silent", False),
        ({"seconds": 0.02}, "silent", False),
        ({"level": 2}, "too loud", True),
        ({"seconds": 12}, "stopped at 12 seconds", True),
    ],
)
def test_a_bad_take_is_explained(studio, tone, fault, can_be_kept):
    verdict = judge(np.clip(studio.tone(pause=0.3, **tone), -1, 1).astype(np.float32), True)
    assert fault in verdict.fault
    assert (verdict.mastered is not None) == can_be_kept


def test_no_line_in_the_toys_own_voice_is_taken_for_a_bad_take():
    for line in (lines.FIRE, lines.NO, lines.number(8), lines.HOW_TO_RACE):
        assert judge(np.pad(audio.from_pcm(Voice().samples(line)), 20_000), True).fault == ""


def test_a_take_is_played_back_without_the_bass_that_the_toy_lacks(studio):
    chord = studio.tone(170, level=0.3) + studio.tone(900, level=0.1)
    assert studio.pitch(as_on_the_toy(audio.to_pcm(chord))) == 900


@pytest.mark.parametrize(
    ("line", "message"), [([], "Found no microphone"), (["dance"], '"dance" is no line')]
)
def test_what_cannot_be_recorded_is_explained(tmp_path, monkeypatch, capsys, line, message):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", os.devnull)
    monkeypatch.setenv("SDL_DISKAUDIOFILEIN", str(tmp_path / "unplugged"))
    pygame.mixer.quit()
    assert cli.main(["record", str(tmp_path / "ours"), *line]) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "ours").exists()


def test_no_sound_is_left_to_end_as_the_mixer_closes(tmp_path, monkeypatch):
    (tmp_path / "microphone").touch()
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "speakers"))
    monkeypatch.setenv("SDL_DISKAUDIOFILEIN", str(tmp_path / "microphone"))
    card, busy, close = SoundCard(), [], pygame.mixer.quit
    close()
    monkeypatch.setattr(
        pygame.mixer, "quit", lambda: (busy.append(pygame.mixer.get_busy()), close())
    )
    with card.opened():
        card.play(np.zeros(20 * audio.RATE, np.int16))
    assert busy == [False]


@pytest.mark.balance
def test_the_first_dozen_are_heard_most_in_todays_games():
    times = times_an_hour()
    rates = [times.get(name_of(clip), 0) for clip in script()]
    assert min(rates[:12]) > max(rates[12:])
    assert sum(rates[:12]) > sum(rates[12:])
