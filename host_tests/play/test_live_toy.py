from itertools import pairwise

import pytest

from simon_tools.play.live_toy import LiveToy
from simon_tools.sim.bench.bench import Bench


def edges(toy):
    toy.rig.wait(500)
    return [(button, down) for _, button, down in toy.rig.press_log]


def test_the_toy_follows_the_clock_but_skips_a_freeze_of_the_host():
    now = [100.0]
    toy = LiveToy(Bench(), clock=lambda: now[0])
    for step in (0, 0.1, 0.05, 60, 0.1):
        now[0] += step
        toy.catch_up()
    assert toy.seconds == pytest.approx(0.4)


def test_it_rests_until_the_next_thing_happens(toy):
    toy.catch_up()
    assert toy.rest_seconds() == pytest.approx(0.045, abs=0.015)  # a step of the sweep
    toy.rig.wait(200_000)
    assert toy.rest_seconds() == 0.1


def test_a_button_stays_down_until_its_last_finger_lifts(toy):
    toy.press("key", 2)
    toy.press("mouse", 2)
    toy.lift("key")
    assert edges(toy) == [(2, True)]
    toy.lift("mouse")
    assert edges(toy) == [(2, True), (2, False)]


def test_taps_that_arrive_together_all_count_and_in_order(toy):
    rig = toy.rig
    for line, button in (("Select game.", 0), ("Select a level.", 0), ("Yes.", 2)):
        rig.next_line(line)
        rig.tap(button, then_ms=20)
    has_repeat = False
    for _ in range(8):
        colors = rig.next_playback().colors
        has_repeat |= any(a == b for a, b in pairwise(colors))
        for color in colors:
            toy.press("key", color)
            toy.lift("key")
    assert has_repeat
    assert rig.next_line("Congratulations!", "I'm hit!").text == "Congratulations!"


def test_a_volume_set_just_before_quitting_is_saved(toy):
    toy.rig.next_line("Select game.")
    toy.press("one", 1)
    toy.press("other", 3)
    toy.rig.wait(520)
    toy.put_down()
    assert b'"volume": 7' in toy.rig.pico.flash.read("saved.json")
