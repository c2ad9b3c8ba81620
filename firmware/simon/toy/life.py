"""The toy's life above the games: power-on, the menu, sleep and off."""

import asyncio

from micropython import const

from simon.console.console import Console
from simon.console.holds import IDLE, LEAVE, Holds
from simon.console.panel import Panel
from simon.console.volume import Volume
from simon.drivers import clock
from simon.drivers.buttons import PRESSED
from simon.station import script
from simon.station.controls import Controls
from simon.station.pilots import Pilots
from simon.station.station import Station
from simon.toy.menu import Menu
from simon.toy.shelf import Shelf

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from simon.console.settings import Settings
    from simon.drivers.buttons import Buttons
    from simon.drivers.lights import Lights
    from simon.drivers.power import Power
    from simon.drivers.speaker import Speaker
    from simon.drivers.sweep import Sweep
    from simon.drivers.voices import Voice
    from simon.drivers.watchdog import Watchdog
    from simon.toy.shelf import Game

_SLEEP_LIMIT_MS = const(4 * 3_600_000)
_TURNS_TO_STOP = const(8)  # of the scheduler: each task that a game awaits takes one


class Life:
    def __init__(
        self,
        buttons: "Buttons",
        lights: "Lights",
        speaker: "Speaker",
        sweep: "Sweep",
        voices: "Sequence[Voice]",
        power: "Power",
        watchdog: "Watchdog",
        settings: "Settings",
    ) -> None:
        """Each line goes to the first of `voices` that can say it."""
        self._buttons = buttons
        self._sweep = sweep
        self._voices = voices
        self._power = power
        self._watchdog = watchdog
        self._panel = Panel(buttons, lights, speaker)
        self._settings = settings
        self._volume = Volume(self._settings, [speaker] + list(voices))
        self._shelf = Shelf()
        self._pilots = Pilots()
        self.is_in_own_game = False  # a builder's, whose crashes are not the toy's
        self._is_leaving = False
        self._warned_of_battery = False
        self._just_turned_on = True

    async def run(self) -> None:
        """Play until the toy wakes with no game to resume. Each call needs a new event loop."""
        console = Console(self._buttons, self._voices, self._panel, self._settings, self._volume)
        holds = Holds(console.presses, self._panel)
        just_turned_on, self._just_turned_on = self._just_turned_on, False
        if self._sweep.ends_at is None:  # at power-on it began while the firmware loaded
            self._panel.clear()
            self._sweep.start()
        self._wake()
        player = asyncio.create_task(self._start(console, just_turned_on))
        asyncio.create_task(self._watchdog.keep_fed())
        outcome = await holds.watch(power_counts=not just_turned_on)
        while outcome in (IDLE, LEAVE):
            console.narrator.hush()
            if outcome == LEAVE:
                await self._leave(player)
                player = asyncio.create_task(self._play(console))
            else:
                self.rest()
                if not self._power.sleep(self._is_woken, _SLEEP_LIMIT_MS):
                    break
                if console.narrator.reminder is None:
                    self.is_in_own_game = False
                    return
                console.presses.ignore_what_is_down()
                self._wake()
                console.narrator.say(console.narrator.reminder)
            outcome = await holds.watch(power_counts=outcome == IDLE)
        self.turn_off()

    def rest(self) -> None:
        """Make the toy dark and silent, and save its settings. This needs no event loop."""
        self._watchdog.stop()
        self._sweep.stop()
        self._panel.off()
        for voice in self._voices:
            voice.off()
        self._settings.save()

    def turn_off(self) -> None:
        """With a latch this never returns. Without one it returns at the next press."""
        self.rest()
        self._buttons.connect(lambda: None)
        self._power.latch(False)
        self._power.sleep(self._is_woken)
        self._power.latch(True)
        self._warned_of_battery = self.is_in_own_game = False
        self._just_turned_on = True
        self._pilots = Pilots()

    def _wake(self) -> None:
        self._watchdog.feed()
        self._panel.on()
        for voice in self._voices:
            voice.on()

    def _is_woken(self) -> bool:
        while change := self._buttons.take_change():
            if change[1] == PRESSED:
                return True
        return False

    async def _start(self, console: Console, just_turned_on: bool) -> None:
        await clock.sleep_until(self._sweep.ends_at or 0)
        self._sweep.stop()
        controls = Controls(console)
        if just_turned_on and console.presses.down:
            from simon.toy import self_test  # seldom wanted, so it waits outside RAM

            if await self_test.is_asked_for(controls, self._buttons, self._power.turned_on_at):
                await self_test.run(controls, self._voices)
        if self.is_in_own_game:  # so it crashed there
            await controls.say(script.GAME_BROKEN)
        await self._play(console)

    async def _play(self, console: Console) -> None:
        menu = Menu(console, self._shelf, self._pilots)
        while True:
            self.is_in_own_game = False
            console.narrator.reminder = None
            self._panel.clear()
            await self._check_battery(menu)
            await self._play_game(console, await menu.pick(), menu)

    async def _play_game(self, console: Console, game: "Game", controls: Controls) -> None:
        self.is_in_own_game = game.is_own
        with Station(
            console, game.key, game.players, self._pilots, lambda: self._check_battery(controls)
        ) as station:
            try:
                await game.play(station)
            except asyncio.CancelledError:
                if self._is_leaving:
                    raise
                raise RuntimeError("the game awaited a task that was cancelled") from None

    async def _leave(self, player: "asyncio.Task[None]") -> None:
        self._is_leaving = True
        player.cancel()
        for _ in range(_TURNS_TO_STOP):
            await asyncio.sleep_ms(0)
        self._is_leaving = False
        if not player.done():  # only a new event loop gets rid of it
            raise RuntimeError("the game went on after it was left: look for a bare `except:`")

    async def _check_battery(self, controls: Controls) -> None:
        if not self._warned_of_battery and self._power.battery_is_weak():
            self._warned_of_battery = True
            await controls.say(script.BATTERY_LOW)
