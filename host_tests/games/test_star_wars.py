import pytest

from support import NABOO, NO, STAR_WARS, YES, PoweredToy, flash_with, wrong


@pytest.mark.parametrize(("level", "goal"), [(1, 8), (2, 14), (3, 20), (4, 40)])
def test_the_sequence_grows_by_one_until_the_level_is_won(level, goal):
    toy = PoweredToy().pick(STAR_WARS, level)
    assert toy.next_words(1) == ["Star Wars Simon."]
    before = []
    for _ in range(goal):
        playback = toy.next_cue()
        assert (playback.colors[:-1], playback.pads) == (before, [NABOO])
        before = playback.colors
        toy.repeat(before, NABOO)
    assert toy.next_words(4) == ["[music]", "Congratulations!", "New record!", "Try again?"]
    assert toy.stored()["records"]["star_wars"] == goal


@pytest.mark.parametrize("late", [False, True])
def test_a_miss_loses_while_the_light_that_was_due_blinks(late):
    toy = PoweredToy().pick(STAR_WARS)
    toy.solo(1)
    first, due = toy.next_playback().colors
    toy.tap(first)
    if not late:
        toy.tap(wrong(due), ms=50, then_ms=20)
    assert toy.next_words(1) == ["[explosion]"]
    since = len(toy.senses.light_log)
    assert toy.next_words(2) == ["I'm hit!", "You reached one."]
    lights = [mask for _, mask in toy.senses.light_log[since:]]
    assert set(lights) == {0, 1 << due}
    assert 10 < len(lights) < 20
    assert toy.senses.light_log[-1] <= (toy.clip_log[-2][0] + 60_000, 0)
    assert toy.senses.lights == 0


def test_a_miss_in_the_first_round_reaches_nothing():
    toy = PoweredToy().pick(STAR_WARS)
    toy.solo(0, then_miss=True)
    assert toy.next_words(3) == ["[explosion]", "I'm hit!", "Try again?"]


def ends_with_record(toy, repeated):
    toy.solo(repeated, then_miss=True)
    toy.hear("I'm hit!")
    toy.next_words(1)
    return toy.next_words(1) == ["New record!"]


def test_a_record_needs_five_and_has_to_beat_the_best():
    toy = PoweredToy().pick(STAR_WARS)
    for repeated, is_record in [(4, False), (5, True), (5, False), (6, True), (5, False)]:
        assert ends_with_record(toy, repeated) == is_record
        toy.reply("Yes.", YES)
    assert toy.stored()["records"]["star_wars"] == 6


def test_the_force_has_a_record_of_its_own():
    toy = PoweredToy(flash=flash_with("saved.json", {"version": 1, "record": 30}))
    assert ends_with_record(toy.pick(STAR_WARS, force=True), 5)
    assert not ends_with_record(toy.reply("Yes.", NO).pick(STAR_WARS), 6)
    assert toy.stored()["records"] == {"star_wars": 30, "star_wars force": 5}


@pytest.mark.parametrize("held_ms", [1200, 2200])
def test_a_record_is_kept_by_a_pilot_who_leaves_or_turns_off_during_a_playback(held_ms):
    toy = PoweredToy().pick(STAR_WARS)
    toy.solo(6)
    toy.wait(900)
    toy.down(*range(4))
    toy.wait(held_ms)
    toy.up(*range(4))
    toy.wait(1000)
    assert toy.stored()["records"] == {"star_wars": 6}


def test_a_record_survives_power_off():
    toy = PoweredToy().pick(STAR_WARS)
    assert ends_with_record(toy, 5)
    assert not ends_with_record(toy.power_cycle().pick(STAR_WARS), 5)
