"""The builders' toy, heard at its pins, and the moves that most tests begin with."""

import json
from dataclasses import replace

import pytest

from simon_dev.pin_hearing import at_the_pins
from simon_tools.common.facts import games, lines
from simon_tools.device.image import build, micropython
from simon_tools.own_games.folder import OwnGames
from simon_tools.sim.bench.bench import Bench
from simon_tools.sim.bench.flash import LittleFlash
from simon_tools.sim.rig.chip import CLONES, our_card
from simon_tools.sim.rig.menus import open_more
from simon_tools.sim.rig.senses import Playback, Words
from simon_tools.testing.toy import Toy

# Stated here, not imported, so that a wrong value in the firmware fails a test.
NABOO, TRADE = 0, 1
GREEN, RED, YELLOW, BLUE = range(4)
YES, LAST, NO, LONGEST = range(4)
STAR_WARS, CHALLENGE, COUNTERATTACK, ULTIMATE, SORRY = range(5)
OUR_GAMES = [key for key, *_ in games.FIRST + games.MORE]
TONES = (415, 310, 252, 209)
PILOTS = ("Naboo", "Trade Federation")
FIRE_CALLS = ("Naboo, fire!", "Trade Federation, fire!")
COLOR_CALLS = ("Green.", "Red.", "Yellow.", "Blue.")
WAY_BACK = "To go back, hold all four buttons."
MS = 1000
# A toy that has long stopped saying how to play.
WELL_PLAYED = {"version": 1, "battles": dict.fromkeys(OUR_GAMES, 3)}
RELEASE_MS = 26  # the contact has to settle before the toy knows


def micropython_for(model):
    path = micropython.cache_path(model)
    if not path.exists():
        pytest.skip(f"PICO W TESTS SKIPPED. For them, save its MicroPython as {path}.")
    return build.load_base(path)


def wrong(color):
    return (color + 1) % 4


def recital(toy, count):
    """The next lines, each with the lights that are on in its middle."""
    heard = []
    for _ in range(count):
        (words,) = toy.next_words(1)
        toy.wait(200)
        heard.append((words, toy.senses.lights))
    return heard


def card_without(*lines):
    places = {divmod(line.track, 1000) for line in lines}
    return {place: clip for place, clip in our_card().items() if place not in places}


def flash_with(name, contents):
    flash = LittleFlash()
    flash.write(name, contents if isinstance(contents, bytes) else json.dumps(contents).encode())
    return flash


_WELL_PLAYED_FLASH = flash_with("saved.json", WELL_PLAYED).history[-1]


class PoweredToy(Toy):
    """Powered on. Unless told otherwise, a crash fails the test though the toy would recover."""

    def __init__(
        self,
        seed=1,
        chip="original",
        card=None,
        held=(),
        may_crash=False,
        pico=None,
        hearing=at_the_pins,
        **bench,
    ):
        if not pico and "flash" not in bench:
            bench["flash"] = LittleFlash(_WELL_PLAYED_FLASH)
        habits = CLONES[chip] if isinstance(chip, str) else chip
        super().__init__()
        pico = pico or Bench(seed, **bench)
        self.wire(pico, OwnGames(), may_crash, habits=habits, card=card, hearing=hearing)
        self.has_naboo_padawan = False
        self.clip_log = []  # µs, words or None at the end
        if self.chip:
            self.chip.clip_listeners.append(
                lambda track: self.clip_log.append((self.now_us, track and track.words))
            )
        self.down(*held)
        self.pico.power_on()

    @classmethod
    def with_habits(cls, **habits):
        return cls(chip=replace(CLONES["original"], **habits))

    @property
    def shown(self):
        return self.senses.lights, self.senses.hz

    def reply(self, question, button):
        self.next_line(question)
        self.hear_out()
        self.tap(button, 100, then_ms=40)
        return self

    def louder(self, then_ms=1500):
        """One step, at "Select game."."""
        self.hear("Select game.")
        self.down(RED, BLUE)
        self.wait(600)
        self.up(RED, BLUE)
        self.wait(then_ms)

    def more(self, answer):
        """Hold a button at "Select game.", and answer "More."."""
        open_more(self)
        return self.reply("More.", answer)

    def pick_more(self, button):
        self.more(GREEN).hear("More games.")
        self.tap(button, 100, then_ms=40)
        return self

    def fly(self, *buttons):
        """Set the pilots by these presses, and go back to the menu."""
        self.more(RED).hear("Pilots.")
        for button in buttons:
            self.tap(button)
            self.has_naboo_padawan = button == RED if button < 4 else self.has_naboo_padawan
        self.tap(YELLOW, 100, then_ms=40)
        return self

    def pick(self, game, level=1, force=False):
        self.reply("Select game.", game)
        if game == STAR_WARS and self.has_naboo_padawan:
            return self
        if game in (STAR_WARS, ULTIMATE):
            self.reply("Select a level.", level - 1)
        if game != SORRY:
            self.hear("Use the Force?")
            self.reply("Yes.", YES if force else NO)
        if force:
            self.reply("Practice?", NO)
        return self

    def next_words(self, count):
        """The next lines, with no playback among them."""
        cues = [self.next_cue() for _ in range(count)]
        assert all(isinstance(cue, Words) for cue in cues), cues
        return [cue.text for cue in cues]

    def words_until_playback(self):
        words = []
        while not isinstance(cue := self.next_cue(), Playback):
            words.append(cue.text)
        return words, cue

    def words_within(self, ms):
        """The lines not yet taken, and those of the next so many ms."""
        self.wait(ms)
        return [cue.text for cue in self.cues_within(0) if isinstance(cue, Words)]

    def clip_end(self):
        self.hear_out()
        return self.clip_log[-1][0]

    def solo(self, rounds, then_miss=False):
        """Repeat so many playbacks of Game 1, and return the last of them."""
        colors = []
        for _ in range(rounds):
            colors = self.next_playback().colors
            self.repeat(colors, NABOO)
        if then_miss:
            self.tap(wrong(self.next_playback().colors[0]))
        return colors

    def join(self, *colors):
        self.pick(SORRY).hear("Press your color.")
        for color in colors:
            self.tap(color)
            self.next_line(COLOR_CALLS[color])
        return self

    def start_turn(self, color):
        """In Simon Sorry!: hear the color, press it, and return the pattern."""
        (words,) = self.next_words(1)
        if words == lines.HOW_TO_SORRY.words:  # on a new toy
            (words,) = self.next_words(1)
        assert words == COLOR_CALLS[color]
        self.wait(800)
        self.tap(color)
        return self.next_playback().colors

    def earn_call(self, color):
        self.repeat(self.start_turn(color), NABOO)
        (call,) = self.next_words(1)
        self.hear_out()
        self.wait(750)
        return call

    def stored(self, name="saved.json"):
        if not self.pico.flash.exists(name):
            return None
        text = self.pico.flash.read(name).decode()
        if name != "saved.json":
            return json.loads(text) if name.endswith(".json") else text
        stored = json.loads(text)
        return None if stored == WELL_PLAYED else {k: stored[k] for k in stored if k != "battles"}

    def power_cycle(self):
        self.skip_cues()
        self.pico.power_on()
        return self


def two_different_signals():
    """Two signals are due, of different colors, so a doubled or added press loses."""
    toy = PoweredToy().pick(STAR_WARS)
    toy.solo(1)
    first, second = toy.next_playback().colors
    assert first != second, "choose another seed"
    return toy, first, second
