"""Hears the toy's lines by its pins alone: the chip's clips, the built-in voice, and tunes.

The emulator has no other way. The tests of the rules use it too, so that they do not have to
take the firmware's word.
"""

import io
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simon_tools.common.facts import Track, lines, script, tracks, voice_file
from simon_tools.sim.pico import Pico, Samples
from simon_tools.sim.rig.rig import Rig
from simon_tools.sim.rig.senses import Words
from simon_tools.voice import adpcm

Levels = NDArray[np.int64]

FADE = 128  # the samples that follow a line that is cut short
_BLOCK = int(voice_file.BLOCK_SAMPLES)
_SCALE = int(voice_file.FULL_SCALE) + 1
_ENOUGH = 3  # blocks with sound in them
_QUIETEST = 0.05  # of the full level
_TUNE_OVER_MS = 260  # a rest lasts 230 ms, and tunes are 300 ms apart
_LONG_NOTE_US = 200_000
_NOTE_OF_HZ = {hz: note for note, hz in script.NOTES_HZ.items()}
_LINE_OF_TUNE = {track.tune.replace(".", ""): track for track in tracks() if track.tune}

_Files = tuple[tuple[str, bytes], ...]  # by path


def at_the_pins(rig: Rig[Any]) -> None:
    """A clip is noticed at once, the built-in voice as soon as it can be no other line, and a
    tune when it is over.
    """

    def on_clip(track: Track | None) -> None:
        if track and track != lines.SILENCE:
            rig.senses.notice_words(Words(rig.now_us, track, "chip"))

    if rig.chip:
        rig.chip.clip_listeners.append(on_clip)
    Ear(rig.pico, lambda us, track: rig.senses.notice_words(Words(us, track, "built-in")))
    rig.pico.tone_listeners.append(_Tunes(rig).on_tone)


class _Tunes:
    def __init__(self, rig: Rig[Any]) -> None:
        self._rig = rig
        self._tune = ""
        self._tune_us = self._hz = self._note_us = self._notes = 0

    def on_tone(self, _exact_hz: float, _duty: float) -> None:
        now, hz = self._rig.now_us, self._rig.senses.hz
        if hz == self._hz:
            return
        if note := _NOTE_OF_HZ.get(self._hz):
            self._tune_us = self._tune_us if self._tune else self._note_us
            self._tune += note.upper() if now - self._note_us > _LONG_NOTE_US else note
            self._rig.pico.call_in(_TUNE_OVER_MS, partial(self._end_unless_after, self._notes))
        self._hz, self._note_us = hz, now
        self._notes += hz in _NOTE_OF_HZ

    def _end_unless_after(self, notes: int) -> None:
        """A tune that a press cut into may be the start of another, so it is dropped."""
        if notes == self._notes:
            line, self._tune = _LINE_OF_TUNE.get(self._tune), ""
            pressed_us = next((us for us, _, down in reversed(self._rig.press_log) if down), -1)
            if line and pressed_us < self._tune_us:
                self._rig.senses.notice_words(Words(self._tune_us, line, None))


def _blocks_of(file: Any, track: Track) -> list[int]:
    """Their numbers in a voice file, in playing order."""
    pieces = file.pieces(track.in_firmware)
    places = zip(pieces[::2], pieces[1::2], strict=True)
    return [block for first, count in places for block in range(first, first + count)]


class _Guess(NamedTuple):
    line: Track
    firsts: list[int]  # the first sample of each block
    # The range of volumes, each as the level that full scale would have, that fits so far.
    lowest: float = 0
    highest: float = _SCALE

    def after(self, block: int, level: int, quietest: float) -> "_Guess | None":
        if block >= len(self.firsts):
            return None
        if not (first := self.firsts[block]):
            return None if level else self
        lowest = max(self.lowest, level * _SCALE / first, quietest)
        highest = min(self.highest, (level + 1) * _SCALE / first)
        return _Guess(self.line, self.firsts, lowest, highest) if lowest < highest else None


@lru_cache(maxsize=64)
def _lines_in(path: str, contents: bytes) -> list[_Guess]:
    file = voice_file.VoiceFile(io.BytesIO(contents))
    candidates = tracks()
    if path != voice_file.MAIN_FILE:  # a builder's line, which ends with its words
        words = contents[file.position_of(sum(file.pieces(0))) :]
        candidates = (Track(0, 0, words.decode(errors="replace"), ""),)

    def guess(line: Track) -> _Guess:
        starts = map(file.position_of, _blocks_of(file, line))
        return _Guess(line, [int.from_bytes(contents[at : at + 2], "little") for at in starts])

    return [each for each in map(guess, candidates) if each.firsts]


@lru_cache(maxsize=4096)
def _fitting(files: _Files, quietest: float, firsts: tuple[int, ...]) -> list[_Guess]:
    """The lines whose blocks can begin with these levels. The same ones come often."""
    if not firsts:
        return [guess for file in files for guess in _lines_in(*file)]
    before = _fitting(files, quietest, firsts[:-1])
    return list(
        filter(None, (each.after(len(firsts) - 1, firsts[-1], quietest) for each in before))
    )


class Ear:
    """Tells which line the built-in voice is saying, and gives `on_line` its first sample's time.

    Each block of a voice file holds its first sample as it is. A line is known once those, at some
    one volume, fit no other line. So a score is known at its last word, and most lines in 0.1 s.
    """

    def __init__(self, pico: Pico, on_line: Callable[[int, Track], None]) -> None:
        self._pico = pico
        self._on_line = on_line
        self._files: _Files = ()  # read at the first word after each reset
        self._firsts: tuple[int, ...] = ()
        self._guesses: list[_Guess] = []
        self._began_us = self._count = self._sounding = 0
        pico.speech_listeners.append(self._on_speech)
        pico.sample_listeners.append(self._on_samples)
        pico.reset_listeners.append(self._forget_files)

    def _forget_files(self) -> None:
        self._files = ()

    def _on_speech(self, speaking: bool) -> None:
        if speaking:
            self._files = self._files or tuple(self._pico.voice_files().items())
            self._firsts, self._count, self._sounding = (), 0, 0
            self._guesses = _fitting(self._files, 0, ())
        elif self._sounding >= _ENOUGH:
            # "Twenty." has ended, so it was not "Twenty-one."
            whole = [each for each in self._guesses if len(each.firsts) * _BLOCK == self._count]
            if whole:
                self._settle(whole[0])

    def _on_samples(self, samples: Samples) -> None:
        before, self._count = self._count, self._count + len(samples.levels)
        if not before:
            self._began_us = round(samples.us)
        quietest = _QUIETEST * samples.full_level
        for at in range(-before % _BLOCK, len(samples.levels), _BLOCK):
            if not self._guesses:
                return
            level = samples.levels[at]
            self._firsts += (level,)
            self._guesses = _fitting(self._files, quietest, self._firsts)
            self._sounding += level > 0
            if len(self._guesses) == 1 and self._sounding >= _ENOUGH:
                self._settle(self._guesses[0])

    def _settle(self, guess: _Guess) -> None:
        self._guesses = []
        self._on_line(self._began_us, guess.line)


class Reference:
    """What the pin should get: a voice.bin, decoded apart from the firmware's decoder."""

    def __init__(self, contents: bytes) -> None:
        file = voice_file.VoiceFile(io.BytesIO(contents))
        self._decoded: Levels = adpcm.decode(contents[file.position_of(0) :]).astype(np.int64)
        self._blocks = {track: _blocks_of(file, track) for track in tracks()}

    def values(self, track: Track) -> Levels:
        return self._decoded[self._blocks[track]].ravel()

    def wrong_samples(self, levels: Levels) -> int:
        """How many differ from the start of the line, at the volume, that they fit best."""
        fewest = len(levels)
        for track in self._blocks:
            values = self.values(track)[: len(levels)]
            if len(values) == len(levels):
                # The least volume that gives each level. In a sound line the highest gives all.
                volumes = -(-levels * _SCALE // np.maximum(1, values))
                for each in (volumes.max(), volumes[values.argmax()]):
                    fewest = min(fewest, int(np.count_nonzero(values * each >> 15 != levels)))
            if not fewest:
                break
        return fewest


class Tape:
    """Keeps each stretch of speech that a Pico plays: a line, or the fade of one."""

    def __init__(self, pico: Pico) -> None:
        self.samples: list[list[Samples]] = []  # by stretch
        pico.speech_listeners.append(self._on_speech)
        pico.sample_listeners.append(lambda samples: self.samples[-1].append(samples))

    def stretches(self) -> list[Levels]:
        return [np.concatenate([s.levels for s in each], dtype=np.int64) for each in self.samples]

    def lines(self) -> list[Levels]:
        return [levels for levels in self.stretches() if len(levels) > FADE]

    def _on_speech(self, speaking: bool) -> None:
        if speaking:
            self.samples.append([])
