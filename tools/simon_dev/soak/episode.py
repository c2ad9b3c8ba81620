"""Ten seeded minutes of mashing, faults and honest play on one toy."""

from collections import Counter
from random import Random

from simon_dev.pin_hearing import at_the_pins
from simon_dev.soak import own_games
from simon_dev.soak.inspector import Inspector
from simon_tools.common.facts import layout, lines, wiring
from simon_tools.sim.bench.bench import Bench
from simon_tools.sim.bench.flash import LittleFlash
from simon_tools.sim.bench.modules.ticks import TICKS_PERIOD
from simon_tools.sim.rig.chip import CLONES, PAUSE, Habits, our_card
from simon_tools.sim.rig.players import GAMES, PILOTS, TWO_JEDI, Match, Players
from simon_tools.sim.rig.rig import Rig
from simon_tools.sim.rig.senses import Playback
from simon_tools.sim.rig.wear import Wear

HOUR_MS = 3_600_000
_EPISODE_MS = 600_000
_BROKEN_CHIPS = (
    Habits(busy_sticks_until=(PAUSE,), finished_replies=(), status="playing"),
    Habits(busy_wire="open"),
    Habits(busy_wire="grounded"),
    Habits(drops_every=1),
)


class Episode:
    def __init__(self, seed: int) -> None:
        random = self._random = Random(seed)
        chips = [*CLONES.values(), *_BROKEN_CHIPS, None]
        self._flash = LittleFlash()
        # Both kinds of tick wrap within a minute or so of every power-on.
        uptime_us = TICKS_PERIOD * 1000 - random.randrange(90_000_000)
        self._bench = Bench(seed * 1000, self._flash, uptime_us, files=dict(own_games.FILES))
        self._rig = Rig(self._bench, chips[seed % len(chips)], hearing=at_the_pins)
        self._rig.bounce_ms = sorted(random.uniform(0, 8) for _ in range(2 * random.randrange(4)))
        self._rig.wear = Wear(seed) if seed % 3 else None
        self._inspector = Inspector(self._rig)
        self._asleep_ms = 0.0
        self.counts: Counter[str] = Counter()

    @property
    def awake_ms(self) -> float:
        return self._rig.now_us / 1000 - self._asleep_ms

    def run(self) -> None:
        weights = {
            self._mash: 60,
            self._hold: 12,
            self._stick_a_button: 2,
            self._upset_the_chip: 4,
            self._cut_the_power: 3,
            self._update: 2,
            self._play_a_game: 4,
            self._start_a_game: 4,
            self._play_a_broken_game: 1,
            self._inspector.check_leads_to_the_menu: 4,
            self._press_power: 3,
            self._inspector.check_lights_go_out: 4,
            self._leave_alone: 1,
        }
        self._bench.power_on()
        while self.awake_ms < _EPISODE_MS:
            (action,) = self._random.choices(list(weights), list(weights.values()))
            action()
            self.counts[action.__name__.strip("_").replace("_", " ")] += 1
            self._inspector.check()
        self._inspector.check_can_be_left()
        self._bench.end_run()
        self.counts["press"] = sum(down for _, _, down in self._rig.press_log)

    def _mash(self) -> None:
        random, rig = self._random, self._rig
        pace_ms = random.choice((15, 60, 300, 1500))
        for _ in range(random.randint(1, 30)):
            rig.tap_at(rig.now_us, random.randrange(8), random.uniform(1, 2 * pace_ms))
            if random.random() < 0.3:
                self._bench.call_in(random.uniform(0, pace_ms), self._bench.stall)
            rig.wait(random.uniform(0, pace_ms))
        rig.wait(2 * pace_ms)

    def _hold(self) -> None:
        random, pad = self._random, self._random.choice((0, 4))
        buttons = [pad + color for color in random.sample(range(4), random.randint(1, 4))]
        self._rig.down(*buttons)
        self._rig.wait(random.choice((500, 1000, 2000, 3000)) + random.uniform(-20, 20))
        self._rig.up(*buttons)
        self._rig.wait(random.uniform(0, 1000))

    def _press_power(self) -> None:
        """A tap, or a hold that may turn the toy off, now and then among other presses."""
        random = self._random
        self._bench.drive(wiring.POWER_BUTTON, False)
        self._rig.wait(random.choice((30, 300, 1000, 3000)) + random.uniform(-20, 20))
        if random.random() < 0.2:
            self._mash()
        self._bench.drive(wiring.POWER_BUTTON, None)
        self._rig.wait(random.uniform(0, 1000))

    def _stick_a_button(self) -> None:
        self._rig.down(self._random.randrange(8))
        self._rig.wait(self._random.uniform(29_000, 33_000))

    def _upset_the_chip(self) -> None:
        if chip := self._rig.chip:
            random = self._random
            upset = random.choice(("restart", "freeze", "die", "spike", "card out", "card lacks"))
            if upset == "spike":
                for _ in range(30):
                    chip.spike(random.choice((0.2, 5, 50)))
                    self._rig.wait(random.uniform(50, 300))
            elif upset.startswith("card"):
                some = {place: clip for place, clip in our_card().items() if random.random() < 0.7}
                chip.change_card(some if upset == "card lacks" else None)
                self._mash()
                chip.change_card(our_card())
            else:
                {"restart": chip.restart, "freeze": chip.freeze, "die": chip.die}[upset]()

    def _cut_the_power(self) -> None:
        """Often timed to fall while a volume step is being saved."""
        writes = len(self._flash.history)
        self._inspector.check_can_be_left()
        pair = self._random.choice(((1, 3), (0, 2)))
        self._rig.down(*pair)
        self._rig.wait(600)
        self._rig.up(*pair)
        self._rig.wait(self._random.uniform(0, 500))
        self._bench.cut_power()
        left = self._random.choice(self._flash.history[writes - 1 :])
        self._bench.flash = self._flash = LittleFlash(left)
        self._rig.wait(self._random.uniform(1, 2000))
        self._bench.power_on()
        for _ in range(2):
            self._mash()
        self._bench.call_in(self._random.uniform(0, 3000), self._bench.power_on)
        self._rig.wait(3001)

    def _update(self) -> None:
        """What the toy sees of `simon flash`: Ctrl-C at any moment, an edited game, and a reset."""
        rig, bench = self._rig, self._bench
        rig.up(*rig.held)
        bench.has_usb_host = True
        rig.wait(self._random.uniform(0, 100))
        for _ in range(2):
            bench.type_ctrl_c()
            rig.wait(1000)
        self._inspector.check_is_stopped()
        bench.files = own_games.FILES | {"games/c.py": own_games.edited(self._random.random())}
        bench.has_usb_host = False
        bench.power_on()

    def _leave_alone(self) -> None:
        self._inspector.check_falls_asleep()
        asleep_ms = self._random.choice((0.2, 5, 200)) * self._random.random() * HOUR_MS
        self._rig.wait(asleep_ms)
        self._asleep_ms += asleep_ms

    def _sit_down(self) -> tuple[Match, Players]:
        """At the menu of a toy that has just been turned on, with any game and pilots in mind."""
        random, rig = self._random, self._rig
        self._inspector.check_can_be_left()
        rig.wait(12_000)  # any chip has been found by then
        rig.skip_cues()
        if self._inspector.stored().get("padawans"):
            Players(rig, Match(), 0).set_pilots(even_two_jedi=True)
        game = random.choices(list(GAMES), (3, 1, 2, 1, 0.3, 2, 1, 1))[0]
        pilots = [random.choice(("jedi", "padawan")), random.choice(list(PILOTS))]
        naboo, trade = random.sample(pilots, 2) if random.random() < 0.7 else TWO_JEDI
        count, level = random.choice(GAMES[game].players), random.randint(2, 4)
        match = Match(game, count, level, random.random() < 0.3, (naboo, trade))
        return match, Players(rig, match, random.randrange(2**32), span=random.randint(2, 7))

    def _start_a_game(self) -> None:
        """Ours or the builder's, and leave it to whatever treatment comes next."""
        _, players = self._sit_down()
        if self._random.random() < 0.3:
            players.set_pilots()
            players.pick_more(self._random.randrange(own_games.GAME_COUNT))
        else:
            players.pick()
        self._rig.wait(self._random.uniform(0, 12_000))

    def _play_a_broken_game(self) -> None:
        _, players = self._sit_down()
        players.set_pilots()
        players.pick_more(own_games.FAILING_BUTTON)
        self._rig.next_line(lines.GAME_BROKEN)
        self._rig.next_line(lines.SELECT_GAME)

    def _play_a_game(self) -> None:
        match, players = self._sit_down()
        start = len(self._rig.senses.cues)
        players.play()
        self.counts[f"{match.game} played out"] += 1
        self.counts["played out with a Padawan"] += "padawan" in match.pilots
        self.counts["played out with a droid"] += match.droid_pad is not None
        if match.players == 1:
            repeated = sum(isinstance(cue, Playback) for cue in self._rig.senses.cues[start:]) - 1
            kind = " padawan" if match.pilots[layout.NABOO] == "padawan" else " force" * match.force
            if repeated >= 5:
                self._inspector.expect_record(match.game.replace("-", "_") + kind, repeated)
