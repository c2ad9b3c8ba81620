"""The circuit is simulated with the tones and volumes that the firmware really has."""

import numpy as np
import pytest
from simon_hardware import facts
from simon_hardware.simulation.sound import dba_at_50_cm

from simon_tools.common.facts import COLOR_NAMES, layout, lines, script
from simon_tools.voice import pack, shaping
from support import PoweredToy, flash_with


def duty_of_a_tone(flash=None):
    toy = PoweredToy(flash=flash)
    toy.hear("Select game.")
    toy.down(layout.GREEN)
    toy.wait(20)
    return toy.senses.duty


def test_the_colors_and_pitches():
    assert (COLOR_NAMES, tuple(layout.TONES_HZ)) == (facts.COLORS, facts.SIGNALS_HZ)
    assert max(script.NOTES_HZ.values()) <= facts.HIGH_TONE_HZ


@pytest.mark.parametrize("volume", facts.PULSE_US)
def test_the_duty_at_each_volume(volume):
    flash = flash_with("saved.json", {"version": 1, "volume": volume})
    assert duty_of_a_tone(flash) == pytest.approx(facts.tone_duty(volume, 415), abs=0.0002)


def test_a_new_toy_has_the_default_volume():
    default_duty = facts.tone_duty(facts.DEFAULT_VOLUME, 415)
    assert duty_of_a_tone() == pytest.approx(default_duty, abs=0.0002)


def test_the_level_of_speech_at_the_default_volume():
    def peak(volume):
        toy = PoweredToy(
            chip=None, flash=flash_with("saved.json", {"version": 1, "volume": volume})
        )
        blocks = []
        toy.pico.sample_listeners.append(blocks.append)
        toy.hear("Select game.")
        toy.wait(500)
        return max(max(block.levels) for block in blocks)

    assert peak(facts.DEFAULT_VOLUME) / peak(8) == pytest.approx(facts.SPEECH_LEVEL, abs=0.005)


def test_how_far_speech_is_under_a_full_scale_sine():
    def dba(duties):
        hz = np.fft.rfftfreq(len(duties), 1 / 16_000)
        return dba_at_50_cm(hz, abs(np.fft.rfft(duties) / len(duties)) ** 2)

    sine = 0.5 * np.sin(2 * np.pi * np.arange(1600) / 16)
    speech = shaping.duties(pack.samples(lines.SELECT_GAME), 16_000)
    assert dba(sine) - dba(speech) == pytest.approx(facts.SPEECH_UNDER_SINE_DB, abs=1)
