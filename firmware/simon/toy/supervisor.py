"""What lies above the games: power-on, the menu, the cells, sleep and off."""

import asyncio

from micropython import const

from simon.console.holds import LEAVE, OFF, Holds
from simon.console.monitor import declare
from simon.console.narrator import Narrator
from simon.console.panel import Panel
from simon.console.presses import Presses
from simon.console.volume import Volume
from simon.drivers import clock
from simon.drivers.buttons import PRESSED
from simon.station import Station, script
from simon.station.crew import Crew
from simon.station.dialogue import Dialogue
from simon.station.pilots import Pilots
from simon.station.turn import Abandoned, Turn
from simon.toy.loader import Loader
from simon.toy.menu import Menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from simon.console.settings import Settings
    from simon.drivers.buttons import Buttons
    from simon.drivers.lights import Lights
    from simon.drivers.power import Power
    from simon.drivers.speaker import Speaker
    from simon.drivers.sweep import Sweep
    from simon.drivers.voices import Voice
    from simon.drivers.watchdog import Watchdog
    from simon.toy.loader import Game

_SLEEP_LIMIT_MS = const(4 * 3_600_000)
_CELL_CHECK_MS = const(2000)
_TURNS_TO_STOP = const(8)  # of the scheduler: each task that a game awaits takes one


class Supervisor:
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
        self._settings = settings
        self._panel = Panel(buttons, lights, speaker)
        self._volume = Volume(settings, [speaker] + list(voices))
        self._loader = Loader(watchdog.feed)
        self._pilots = Pilots(settings)
        self._crew: "Crew | None" = None
        self.is_in_own_game = False  # a builder's, whose crashes are not the toy's
        self._is_leaving = False
        self._has_warned_of_cells = False
        self._just_turned_on = True

    async def run(self) -> None:
        """Play until the toy wakes with no game to resume. Each call needs a new event loop."""
        # Tasks wait inside these parts, so they last only as long as the event loop does.
        self._presses = presses = Presses(self._buttons)
        self._narrator = narrator = Narrator(self._voices, self._panel, presses.changed)
        presses.on_press = narrator.cut_long_line
        self._turn = Turn(presses, self._panel)
        self._dialogue = Dialogue(
            self._turn, presses, self._panel, narrator, self._settings, self._volume
        )
        holds = Holds(presses, self._panel)
        just_turned_on, self._just_turned_on = self._just_turned_on, False
        if not just_turned_on:
            holds.count_waking_press()
        if self._sweep.ends_at is None:  # at power-on it began while the firmware loaded
            self._panel.clear()
            self._sweep.start()
        self._wake()
        self._player = clock.create_task(self._start(just_turned_on))
        clock.create_task(presses.keep_collecting())
        clock.create_task(self._watchdog.keep_fed())
        clock.create_task(self._watch_cells(asyncio.current_task()))
        try:
            while (outcome := await holds.watch()) != OFF:
                narrator.hush()
                if outcome == LEAVE:
                    await self._leave()
                    self._player = clock.create_task(self._play())
                elif not self._sleep(_SLEEP_LIMIT_MS):
                    break
                elif narrator.reminder is None:
                    self.end_game()
                    self.is_in_own_game = False
                    return
                else:
                    presses.ignore_what_is_down()
                    holds.count_waking_press()
                    self._wake()
                    narrator.say(narrator.reminder)
        except asyncio.CancelledError:
            pass  # the cells are spent
        self.turn_off()

    def rest(self) -> None:
        """Make the toy dark and silent, and save its settings. This needs no event loop."""
        self._watchdog.stop()
        self._sweep.stop()
        self._panel.off()
        for voice in self._voices:
            voice.off()
        self._settings.save()

    def shut_down(self) -> None:
        """On its cells the toy goes off here. On USB it does so once it is unplugged."""
        self.rest()
        self.end_game()
        self._power.latch(False)

    def turn_off(self) -> None:
        """With a latch this never returns. Without one it returns at the next press."""
        self.shut_down()
        self._buttons.connect(lambda: None)
        self._sleep(None)
        self._power.latch(True)
        self.is_in_own_game = False
        self._just_turned_on = True
        self._pilots = Pilots(self._settings)

    def _sleep(self, limit_ms: "int | None") -> bool:
        """Whether a press ended it."""
        self.rest()
        declare("asleep", True)
        is_woken = self._power.sleep(self._is_woken, limit_ms)
        declare("asleep", False)
        self._has_warned_of_cells = False
        return is_woken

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

    async def _start(self, just_turned_on: bool) -> None:
        await clock.sleep_until(self._sweep.ends_at or 0)
        self._sweep.stop()
        presses = self._presses
        if just_turned_on and presses.down:
            from simon.toy import self_test  # seldom wanted, so it waits outside RAM

            if await self_test.is_asked_for(presses, self._power.turned_on_at):
                await self_test.run(self._turn, self._dialogue, presses, self._panel, self._voices)
        if self.is_in_own_game:  # so it crashed there
            await self._dialogue.say(script.GAME_BROKEN)
        await self._play()

    async def _play(self) -> None:
        menu = Menu(self._turn, self._dialogue, self._presses, self._loader)
        self._is_leaving = False
        while True:
            await self._await_end(self._loader.end_own_game())
            self._turn.close()
            self.end_game()
            self.is_in_own_game = False
            self._narrator.reminder = None
            self._dialogue.hush()
            self._panel.clear()
            await self._warn_of_weak_cells()
            await self._play_game(await menu.pick(self._pilots, self._settings))

    async def _play_game(self, game: "Game") -> None:
        self.is_in_own_game = game.is_own
        declare("game", (game.key, game.name))
        turn, presses, panel = self._turn, self._presses, self._panel
        self._crew = Crew(self._pilots, game.players, turn, self._dialogue, presses, panel)
        station = Station(
            game.key,
            game.record,
            turn,
            self._dialogue,
            self._crew,
            presses,
            panel,
            self._settings,
            self._warn_of_weak_cells,
        )
        try:
            await game.play(station)
        except Abandoned:
            pass
        except asyncio.CancelledError:
            if self._is_leaving:
                raise
            raise RuntimeError("the game awaited a task that was cancelled") from None

    def end_game(self) -> None:
        """However it ended: by itself, by a hold, in a crash or in sleep."""
        if self._crew:
            self._crew.dismiss()
            self._crew = None
        self._loader.end_own_game()
        declare("game")

    async def _leave(self) -> None:
        self._is_leaving = True
        self._player.cancel()
        await self._await_end([self._player] + self._loader.end_own_game())

    async def _await_end(self, cancelled: "list[Any]") -> None:
        for _ in range(_TURNS_TO_STOP if cancelled else 0):
            await asyncio.sleep_ms(0)
        if not all(task.done() for task in cancelled):  # only a new event loop gets rid of them
            raise RuntimeError("the game went on after its end: look for a bare `except:`")

    async def _watch_cells(self, run: "Any") -> None:
        """Cancels the task `run` once they are spent."""
        while not self._power.cells_stay_spent():
            await asyncio.sleep_ms(_CELL_CHECK_MS)
        await self._leave()
        self._panel.clear()
        await self._dialogue.say(script.BATTERY_LOW)
        run.cancel()

    async def _warn_of_weak_cells(self) -> None:
        if not self._has_warned_of_cells and self._power.cells_are_weak():
            self._has_warned_of_cells = True
            await self._dialogue.say(script.BATTERY_LOW)
