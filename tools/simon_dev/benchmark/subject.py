"""A Simon in the emulator, with probes on its pins."""

from itertools import accumulate, pairwise
from random import Random

from simon_dev.emulator.emulator import ON_PICO, Emulator, toy_image
from simon_dev.pin_hearing import at_the_pins
from simon_tools.common.facts import layout, lines
from simon_tools.sim.rig.chip import CLONES
from simon_tools.sim.rig.players import Match, Players
from simon_tools.sim.rig.rig import Rig
from simon_tools.sim.rig.senses import Playback

STATION, POLLING, BARE = "Simon Station", "Polling Simon", "Bare interrupt"
_YARDSTICKS = {POLLING: "polling_simon.py", BARE: "bare_interrupt.py"}
_COLLECT_GPIO, _HEAP_REGISTER = 27, 0x4005800C  # as in on_pico/boot.py
_ONE_BUTTON_RATE = 16
_LEAVING_MS = 1400  # a whole pad held so long leaves a game
_COLLECTION_MS = 10  # a collection lasts at least this long on Simon Station


class Subject(Rig[Emulator]):
    def __init__(self, name: str, seed: int, has_chip: bool = True) -> None:
        files = {"boot.py": (ON_PICO / "boot.py").read_bytes()}
        if name != STATION:
            files["main.py"] = (ON_PICO / _YARDSTICKS[name]).read_bytes()
        pico = Emulator(toy_image(files), seed, cache_misses=True, write_times=True)
        super().__init__(pico, CLONES["original"] if has_chip else None, hearing=at_the_pins)
        self._is_station = name == STATION
        self.random = Random(seed)
        self.exact_hz: dict[int, float] = {}  # by the time at which each tone began
        pico.tone_listeners.append(lambda hz, _: self.exact_hz.update({pico.now_us: hz}))
        pico.power_on()

    def pick_level_4(self, game: str) -> None:
        if self._is_station:
            Players(self, Match(game, level=4), seed=0).pick()

    def leave_game(self) -> None:
        self.down(*layout.COLORS)
        self.wait(_LEAVING_MS)
        self.skip_cues()
        self.up(*layout.COLORS)

    def next_round(self) -> Playback:
        """Says YES to "Try again?" on the way."""
        while not isinstance(cue := self.next_cue(), Playback):
            if cue.line == lines.TRY_AGAIN:
                self.tap(layout.GREEN)
        return cue

    def roll_times(self, colors: list[int], rate: float) -> list[int]:
        """For so many presses a second. One button takes only 16, so a repeat waits."""
        rates = (min(rate, _ONE_BUTTON_RATE) if a == b else rate for a, b in pairwise(colors))
        gaps_us = (1e6 / each for each in rates)
        return [round(us) for us in accumulate(gaps_us, initial=self.now_us + 20_000)]

    def collect_around(self, us: int) -> None:
        """Have a garbage collection start a little before that moment."""
        self._collect_at(us - self.random.randrange(200, _COLLECTION_MS * 1000))

    def heap_in_use(self) -> int:
        self._collect_at(self.now_us)
        self.wait(40)
        return int(self.pico.mcu.read_uint32(_HEAP_REGISTER))

    def us_to_light(self, us: int, button: int) -> int:
        return next(at - us for at, lit in self.senses.light_log if at >= us and lit >> button & 1)

    def us_to_tone(self, us: int, button: int) -> int:
        wanted = layout.TONES_HZ[button % 4]
        return next(at - us for at, hz in self.senses.tone_log if at >= us and hz == wanted)

    def _collect_at(self, us: int) -> None:
        self.pico.call_at(us, lambda: self.pico.drive(_COLLECT_GPIO, True))
        self.pico.call_at(us + 100, lambda: self.pico.drive(_COLLECT_GPIO, False))
