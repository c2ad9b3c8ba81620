"""The calls that begin and end a battle: its questions, its players and its record.

What only some games need is imported when first used, to keep it out of RAM.
"""

from micropython import const

from simon.console.layout import BLUE, BOTH, COLORS, GREEN, RED, TONES_HZ, YELLOW, mask
from simon.drivers import clock
from simon.drivers.clock import MS
from simon.station import script
from simon.station.pilots import DROID
from simon.station.signals import Signals
from simon.station.turn import Abandoned

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable, Sequence

    from simon.console.console import Console
    from simon.station.pilots import Pilots
    from simon.station.race import Race
    from simon.station.table import Table

_YES_OR_NO = ((script.YES, mask(BOTH, GREEN)), (script.NO, mask(BOTH, YELLOW)))
_PRACTICE_START_MS = const(10_000)
_PRACTICE_REST_MS = const(3000)
_SALVO_MS = const(150)
_TRY_AGAIN_MS = const(5000)


class Station(Signals):
    """One for each game picked from the menu."""

    def __init__(
        self,
        console: "Console",
        game_key: str,
        players: int,
        pilots: "Pilots",
        between_games: "Callable[[], Awaitable[None]]",
    ) -> None:
        super().__init__(console)
        self._game_key = game_key
        self._players = players
        self._pilots = pilots
        self._between_games = between_games
        self._seat_pilots()

    def __enter__(self) -> "Station":
        return self

    def __exit__(self, kind: object, *_exception: object) -> bool:
        """The game is over, however it ended."""
        self._stop_listening()
        return kind is Abandoned

    async def ask_level(self) -> int:
        """From 1 to 4."""
        return script.LEVELS.index(await self.ask(script.SELECT_LEVEL, script.LEVELS)) + 1

    async def offer_force(self) -> None:
        """Ask "Use the Force?" and "Practice?". After YES, signals and presses give no light."""
        self._is_dark = False
        # Heard out, so that a double tap on level one doesn't turn the lights off.
        await self.say(script.USE_THE_FORCE)
        self._open_question(script.USE_THE_FORCE, _YES_OR_NO, first=())
        if await self._await_answer(_YES_OR_NO) is script.YES:
            if await self.ask(script.PRACTICE, _YES_OR_NO) is script.YES:
                await self._practice()
            self._is_dark = True

    async def battles(self, battle: "Callable[[], Awaitable[None]]") -> None:
        """Play `battle()`, and again for as long as "Try again?" is answered YES."""
        while True:
            self._last = []
            self._turn.reset()
            introductions = self._seat_pilots()
            if introductions:
                await self.say(*introductions)
            try:
                await battle()
                ask_at = self._turn.after_decision(_TRY_AGAIN_MS)
            except Abandoned:
                ask_at = clock.now()
            self._turn.reset()
            self._stop_listening()
            self.light(0)
            self.tone(0)
            await self._between_games()
            self._save_settings()
            await clock.sleep_until(ask_at)
            if not await self._try_again():
                return

    async def race(self, sequence: "Sequence[int]", delay_ms: int, call: script.Line) -> "Race":
        """Play the sequence on both pads, wait, and open a race as the call starts to sound."""
        from simon.station.race import Race

        await self.show(sequence, BOTH, catch_early=True)
        await self.pause(delay_ms, listening=True)
        return Race(self, sequence, await self.announce(call))

    async def gather(self, fewest: int) -> "Table":
        """Let players join by color."""
        from simon.station.table import Table

        if fewest > len(COLORS):
            raise ValueError(f"four players at most can join, not {fewest}")
        self._players = 0  # known by their colors, so the pilots do not apply
        self._seat_pilots()
        table = Table(self)
        await table.join(fewest)
        return table

    def beats_record(self, length: int) -> bool:
        """Whether this is this game's best ever; if so, it becomes the record."""
        is_padawan = bool(self._padawans)
        return self._settings.beats_record(length, self._game_key, self._is_dark, is_padawan)

    def _seat_pilots(self) -> "list[script.Line]":
        """Give each pad that no Jedi flies a fresh pilot, and return the lines that name them."""
        self._stop_listening()
        self._droid, self._padawans, lines = None, {}, []
        for pad in self._pilots.who_differ(self._players):
            lines += self._pilots.lines(pad)
            if self._pilots.kinds[pad] == DROID:
                from simon.station.droid import Droid

                self._droid = Droid(pad, self._pilots.droid_skill, self._presses, self._panel)
            else:
                from simon.station.padawan import Padawan

                self._padawans[pad] = Padawan(is_solo=self._players == 1)
        return lines

    async def _practice(self) -> None:
        self.listen_for_taps(mask(BOTH))
        ends_at = clock.now() + _PRACTICE_START_MS * MS
        while press := await self._presses.take(mask(BOTH), ends_at):
            ends_at = press.at + _PRACTICE_REST_MS * MS
        self._stop_listening()
        for hz in TONES_HZ:
            await self.flash(0, hz, _SALVO_MS)

    async def _try_again(self) -> bool:
        answers = list(_YES_OR_NO)
        if self._last:
            answers.append((script.LAST, mask(BOTH, RED)))
        if self._longest:
            answers.append((script.LONGEST, mask(BOTH, BLUE)))
        while True:
            answer = await self.ask(script.TRY_AGAIN, answers)
            if answer in (script.YES, script.NO):
                return answer is script.YES
            await self._pause_before_playback()
            sequence = self._last if answer is script.LAST else self._longest
            await self._play(sequence, BOTH, mask(BOTH))
            await self._pause_before_playback()
