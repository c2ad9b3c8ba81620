"""The built-in voice, at the speaker's pin."""

import io
from functools import cache

import numpy as np
import pytest

from simon_dev.pin_hearing import FADE, Reference, Tape
from simon_tools.common.facts import lines, tracks, wiring
from simon_tools.sim.bench.bench import Bench
from simon_tools.sim.rig.chip import our_card
from simon_tools.sim.rig.sound import BuiltInSound, pulse_wave
from simon_tools.voice import audio, pack_cache, voice_bin
from support import BLUE, GREEN, MS, STAR_WARS, TONES, ULTIMATE, PoweredToy, flash_with

FULL = 1953  # the level of 100% duty
GAME = b"""
from simon.station import script
NAME = script.Line("Gr\xc3\xbc\xc3\x9f Gott.", "bag")
async def play(station):
    pass
"""


@cache
def reference():
    return Reference(pack_cache.voice_bin())


def taped(volume=6, **options):
    bench = Bench(1, flash_with("saved.json", {"version": 1, "volume": volume}), **options)
    tape, blocks = Tape(bench), []
    bench.sample_listeners.append(blocks.append)
    toy = PoweredToy(chip=None, pico=bench)
    toy.tape, toy.blocks = tape, blocks
    return toy


def test_a_line_is_the_files_samples_and_the_next_follows_it():
    toy = taped(volume=8)
    first = toy.next_line(lines.SELECT_GAME)
    second = toy.next_line(lines.STAR_WARS_SIMON)
    wanted = reference().values(lines.SELECT_GAME) * FULL >> 15
    assert (first.voice, toy.tape.lines()[0].tolist()) == ("built-in", wanted.tolist())
    assert second.us - first.us == pytest.approx(len(wanted) * 62.5, abs=2 * MS)
    assert {(block.is_heard, block.full_level) for block in toy.blocks} == {(True, FULL)}


@pytest.mark.parametrize("length", [155, 5000])
def test_wrong_samples_are_counted_however_little_of_a_line_was_played(length):
    levels = reference().values(lines.SELECT_GAME)[:length] * (FULL * 96 // 100) >> 15
    assert reference().wrong_samples(levels) == 0
    levels[100:103] -= 5
    assert reference().wrong_samples(levels) == 3


def test_a_line_that_is_joined_from_pieces_is_played_whole():
    toy = taped(volume=8).pick(STAR_WARS)
    toy.solo(1, then_miss=True)
    toy.next_line(lines.reached(1))
    toy.hear_out()
    wanted = reference().values(lines.reached(1)) * FULL >> 15
    assert toy.tape.lines()[-1].tolist() == wanted.tolist()


def test_a_playback_comes_800_ms_after_the_last_sample():
    toy = taped().pick(STAR_WARS)
    assert toy.next_playback().us - toy.blocks[-1].end_us == pytest.approx(800 * MS, abs=2 * MS)


def test_it_speaks_where_a_radio_has_the_first_dma_channels():
    def program(importer):
        for _ in range(2):
            importer.load("rp2").DMA()
        importer.run_main()

    toy = PoweredToy(chip=None)
    toy.pico.power_on(program)
    assert toy.next_line(lines.SELECT_GAME).voice == "built-in"


def test_a_track_that_the_file_lacks_is_never_another_tracks_sound():
    toy = PoweredToy(chip=None)
    toy.wait(1)
    module = toy.pico.importer.load("simon.drivers.voices.voice_file")
    file = module.VoiceFile(io.BytesIO(pack_cache.voice_bin()))
    asked = (1000 * folder + number for folder in range(10) for number in range(256))
    assert {track for track in asked if file.pieces(track)} == {t.in_firmware for t in tracks()}


def test_every_line_starts_and_ends_at_zero_with_no_step():
    for track in tracks():
        values = reference().values(track)
        assert (values[0], values[-1]) == (0, 0), track
        assert max(values[:16].max(), values[-16:].max()) < 600, track  # 2% in a millisecond


def test_a_line_that_is_cut_short_fades_out():
    toy = taped()
    toy.wait_till(toy.next_line(lines.SELECT_GAME).us + 100 * MS)
    toy.tap(BLUE, 100)
    cut, fade = toy.tape.stretches()[:2]
    going_on = reference().values(lines.SELECT_GAME)[len(cut) :][:FADE] * (FULL * 48 // 100) >> 15
    assert going_on[:8].max() > FULL / 20
    assert fade == pytest.approx(going_on * np.linspace(1, 0, FADE), abs=FULL / 100)
    assert (fade[-1], toy.next_words(1)) == (0, ["Select a level."])


def test_a_line_whose_last_refill_comes_too_late_leaves_no_level_on_the_pin():
    toy = taped()
    toy.next_line(lines.SELECT_GAME)
    toy.pico.stall(2000)
    toy.wait(2010)
    late, fade = toy.tape.stretches()[:2]
    assert late[-1] > 0
    assert (len(fade), fade[-1]) == (FADE, 0)


def test_a_tone_takes_the_speaker_and_the_line_keeps_its_timing():
    toy = taped(volume=8)
    began = toy.reply("Select game.", GREEN).next_line(lines.SELECT_LEVEL).us
    toy.wait(50)
    first = toy.blocks[-1]
    toy.down(GREEN)
    toy.wait(300)
    assert toy.shown == (1, TONES[GREEN])
    assert toy.next_line(lines.LEVELS[0]).us - began < 1200 * MS
    assert (first.is_heard, toy.blocks[-1].is_heard) == (True, False)
    assert sum(map(reference().wrong_samples, toy.tape.lines())) == 0


@pytest.mark.parametrize("volume", range(1, 9))
def test_speech_keeps_in_balance_with_the_tones(volume):
    toy = taped(volume)
    toy.next_line(lines.STAR_WARS_SIMON)
    speaker = BuiltInSound()
    speech = np.concatenate([speaker.of(block) for block in toy.blocks])
    toy.down(GREEN)
    toy.wait(5)
    tones = np.concatenate([pulse_wave(hz, toy.senses.duty, 10_000) for hz in TONES])
    loudness = audio.loudness(speech) - audio.loudness(audio.filtered(tones, "highpass=f=400"))
    assert -10 < loudness < -4


def test_fire_opens_the_race_at_its_first_sample():
    rehearsal = PoweredToy(chip=None).pick(ULTIMATE)
    colors, opens = rehearsal.next_playback().colors, rehearsal.next_line(lines.FIRE).us
    for after_us, verdict in ((-200, lines.EXPLOSION), (1, lines.DROID_CHIRP)):
        toy = PoweredToy(chip=None).pick(ULTIMATE)
        for index, color in enumerate(colors):
            toy.tap_at(opens + after_us + index * 150 * MS, color, 60)
        assert toy.next_line(lines.EXPLOSION, lines.DROID_CHIRP).line == verdict


def test_it_says_only_what_an_older_card_lacks():
    def older_card():
        return {key: clip for key, clip in our_card().items() if key <= (1, 43) or 1 < key[0] < 6}

    toy = PoweredToy(card=older_card())
    heard = [
        toy.next_line(line).voice for line in (lines.SIMON_SORRY, lines.FOR_MORE, lines.SELECT_GAME)
    ]
    assert heard == ["chip", "built-in", "chip"]


def test_a_builders_line_is_spoken_from_its_own_file():
    noise = np.random.default_rng(1).integers(-9000, 9000, 20_000).astype(np.int16)
    path, contents = voice_bin.line_file("Grüß Gott.", noise, periods=8)
    toy = PoweredToy(files={"games/mine.py": GAME, path: contents})
    toy.more(GREEN)
    assert toy.next_line("Grüß Gott.").voice == "built-in"


@pytest.mark.parametrize(
    "contents", [b"", b"SIMV", b"SIMV\x02\x00" + bytes(range(200)), b"SIMV\x01\x00\x04\x00\x08\x00"]
)
def test_a_file_that_is_broken_or_newer_leaves_the_stand_ins(contents):
    assert (
        PoweredToy(chip=None, files={"voice.bin": contents}).next_line(lines.SELECT_GAME).voice
        is None
    )


def test_ctrl_c_in_mid_word_fades_it_and_turns_the_amplifier_off():
    toy = taped()
    toy.wait_till(toy.next_line(lines.SELECT_GAME).us + 200 * MS)
    assert toy.pico.is_high(wiring.AMPLIFIER)
    off_at = []
    toy.pico.pin_listeners.append(
        lambda gpio, _: gpio == wiring.AMPLIFIER and off_at.append(toy.now_us)
    )
    toy.pico.type_ctrl_c()
    toy.wait(500)
    assert [(len(each), each[-1]) for each in toy.tape.stretches()[1:]] == [(FADE, 0)]
    assert off_at[0] >= toy.blocks[-1].end_us, "or it would click"
    assert not any(map(toy.pico.is_high, (wiring.SPEAKER, wiring.AMPLIFIER)))
