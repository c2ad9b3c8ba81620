"""The programs that the measuring tools run in place of the toy."""

import pytest

from simon_dev.benchmark.subject import POLLING, Subject
from simon_dev.listening import record
from simon_tools.common.facts import lines
from simon_tools.sim.rig.senses import Playback
from simon_tools.voice import audio, pack

pytestmark = pytest.mark.emulator


def test_the_polling_yardstick_plays_at_once_with_no_menu():
    assert isinstance(Subject(POLLING, seed=1).next_cue(), Playback)


def test_listening_records_each_line_that_it_asks_for():
    tracks = [lines.score(1, 2, 7), lines.FIRE]
    heard_ms = [audio.duration_ms(sound) for sound in record(tracks)]
    assert heard_ms == pytest.approx([pack.length_ms(track) for track in tracks], rel=0.1)
