import time

import numpy as np
import pygame
import pytest

from play.ways_in import Captions
from simon_tools.common.facts import tracks
from simon_tools.play.live_toy import LiveToy
from simon_tools.play.speakers import connect_speakers, quit_pygame
from simon_tools.sim.bench.bench import Bench
from simon_tools.sim.rig.sound import BuiltInSound, pulse_wave, voice_gain
from simon_tools.sim.voices import load_voices
from simon_tools.voice.audio import RATE, to_pcm, wav_bytes


@pytest.fixture
def recording(tmp_path, monkeypatch):
    """Gives all that SDL has played, once the speakers have fallen silent."""
    path = tmp_path / "sound.raw"
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(path))

    def finish():
        deadline = time.monotonic() + 5
        while pygame.mixer.get_busy():
            assert time.monotonic() < deadline
            time.sleep(0.01)
        time.sleep(0.02)
        pygame.mixer.quit()
        return np.fromfile(path, np.int16).astype(int)

    yield finish
    quit_pygame()


@pytest.fixture
def card(tmp_path):
    """With one short track: "Select game."."""
    (tmp_path / "01").mkdir()
    (tmp_path / tracks()[0].file).write_bytes(wav_bytes(np.full(RATE // 20, 9000, np.int16)))
    return load_voices(card=tmp_path)


def test_a_tone_has_its_pitch_and_no_click(toy, recording):
    assert connect_speakers(toy, load_voices())
    toy.rig.pico.report_tone(415, 0.25)
    time.sleep(0.15)
    toy.rig.pico.report_tone(0, 0)
    sound = recording()
    assert np.abs(np.fft.rfft(sound, RATE)).argmax() == pytest.approx(415, abs=2)
    steepest = np.abs(np.diff(to_pcm(pulse_wave(415, 0.25, RATE)).astype(int))).max()
    assert abs(sound[np.flatnonzero(sound)[0]]) < steepest / 10
    assert np.abs(np.diff(sound)).max() < 1.5 * steepest


def test_a_cards_own_clip_plays_at_the_toys_volume(card, recording):
    toy = LiveToy(Bench(), card.card, habits=card.habits)
    toy.rig.wait(900)  # past the sweep
    assert connect_speakers(toy, card)
    toy.rig.next_line("Select game.")
    assert toy.rig.chip.volume < 30
    assert (recording() == int(9000 * voice_gain(toy.rig.chip.volume))).sum() == RATE // 20


def test_a_line_that_the_card_lacks_is_said_by_the_built_in_voice_and_captioned(card):
    toy = LiveToy(Bench(), card.card, habits=card.habits)
    captions = Captions(toy)
    assert toy.rig.next_line("Challenge Simon.").voice == "built-in"
    toy.rig.wait(1)
    assert (captions.is_speaking, captions.answers[1]) == (True, "Challenge Simon")


def test_with_no_chip_the_built_in_voice_is_heard_whole_and_captioned(recording):
    toy = LiveToy(Bench(), habits=None)
    captions, speaker, wanted = Captions(toy), BuiltInSound(), []
    toy.rig.next_line("Select game.")
    assert (captions.words, captions.is_speaking) == ("Select game.", True)
    assert connect_speakers(toy, load_voices())
    toy.rig.pico.sample_listeners.append(lambda samples: wanted.append(speaker.of(samples)))
    while toy.rig.now_us < toy.rig.senses.cues[0].us + 700_000:
        time.sleep(0.002)
        toy.catch_up()
    sound, wanted = recording(), to_pcm(np.concatenate(wanted))
    sound, wanted = sound[sound != 0], wanted[wanted != 0]  # a busy machine leaves gaps
    assert len(sound) > len(wanted) / 2
    assert (sound == wanted[: len(sound)]).all()


def test_no_sound_is_left_to_end_as_pygame_quits(toy, monkeypatch):
    assert connect_speakers(toy, load_voices())
    for _ in range(2):
        pygame.Channel(0).queue(pygame.Sound(buffer=bytes(20 * RATE)))
    busy, quit = [], pygame.quit
    monkeypatch.setattr(pygame, "quit", lambda: (busy.append(pygame.mixer.get_busy()), quit()))
    quit_pygame()
    assert busy == [False]
