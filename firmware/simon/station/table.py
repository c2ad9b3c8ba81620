"""Players around a board, each known by a color. Both pads work alike and light together.

This uses only the station's public calls.
"""

from micropython import const

from simon.station import script
from simon.station.layout import BOTH, CLOCKWISE, TICK_HZ, TICK_MS, mask

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from simon.console.presses import Press
    from simon.station.controls import Controls

_JOIN_US = const(5_000_000)
_QUIET_US = const(700_000)
_WARN_US = const(1_000_000)
_CLAIM_US = const(3_000_000)
_TICK_EVERY_US = const(250_000)


class Claimed(Exception):
    """A player has held their color to end the game. Any wait at the table may raise it."""

    def __init__(self, color: int) -> None:
        super().__init__()
        self.color = color


class Table:
    def __init__(self, station: "Controls") -> None:
        self._station = station
        self.players: "list[int]" = []  # clockwise
        self._held_in_pattern: "list[Press]" = []
        self._after_pattern = False

    async def join(self, fewest: int) -> None:
        """Let players press their colors, until there are enough and 5 s pass with no more."""
        station = self._station
        station.listen_for_taps(mask(BOTH), mirrored=True)
        station.start_saying(script.PRESS_YOUR_COLOR, repeat=True)
        unnamed: "list[int]" = []
        naming = False
        opened_at = starts_at = station.now()
        while True:
            stepped_at = await station.follow_volume_chord()
            if stepped_at is not None:
                starts_at = stepped_at + _JOIN_US
            press = station.take_tap()
            if press and press.color not in self.players:
                self.players = [c for c in CLOCKWISE if c in self.players or c == press.color]
                station.light(sum(mask(BOTH, color) for color in self.players))
                unnamed.append(press.color)
                starts_at = station.held_until(press) + _JOIN_US
            if press:
                continue
            # Names take turns, so that every player hears theirs; only the question is cut short.
            naming = naming and station.is_speaking()
            if unnamed and not naming:
                station.start_saying(script.COLOR[unnamed.pop(0)])
                naming = True
            if len(self.players) < fewest:
                if not station.is_speaking():
                    station.start_saying(script.PRESS_YOUR_COLOR, repeat=True)
                await station.wait()
            elif station.now() < starts_at:
                await station.wait(starts_at)
            elif naming or any(self._is_joining(press, opened_at) for press in station.held()):
                await station.wait()
            else:
                break
        station.listen_for_taps(0)
        station.light(0)

    async def summon(self, color: int) -> None:
        """Say and light the player's color, and wait for that button."""
        line = script.COLOR[color]
        self._station.start_saying(line)
        self._station.light(mask(BOTH, color))
        await self._await_color(color, line, mask(BOTH, color))
        self._station.light(0)

    async def give_result(self, line: script.Line) -> None:
        """Say what a pattern earned. Spare presses do nothing until the pads have been quiet."""
        station = self._station
        station.listen_for_taps(0)
        self._held_in_pattern = station.held()
        self._after_pattern = True
        station.start_saying(line)
        while station.is_speaking():
            await self._wait()

    call = give_result  # its name in release 1.0

    async def await_move(self, color: int, call: script.Line) -> None:
        """Wait, with no limit, for the player's color. Any other says the call again."""
        await self._await_color(color, call, mask(BOTH))

    def _is_joining(self, press: "Press", opened_at: int) -> bool:
        return press.at >= opened_at and press.color not in self.players

    async def _await_color(self, color: int, line: script.Line, buttons: int) -> None:
        station = self._station
        while self._after_pattern:
            quiet_at = station.touched_at() + _QUIET_US
            if station.held():
                await self._wait()
            elif station.now() < quiet_at:
                await self._wait(quiet_at)
            else:
                self._after_pattern = False
        station.listen_for_taps(buttons, mirrored=True)
        station.survive_sleep(line)
        while True:
            press = station.take_tap()
            if press is None:
                await self._wait()
            elif station.held_until(press) >= press.at + _WARN_US:
                pass  # a hold that was let go before it ended the game
            elif press.color != color:
                station.start_saying(line)
            else:
                break
        self._stop_waiting()

    async def _wait(self, until: "int | None" = None) -> None:
        """As the station's `wait`, but a player may hold their color meanwhile."""
        station = self._station
        held = station.held()
        if len(held) == 1 and held[0].color in self.players:
            press, warn_at = held[0], station.touched_at() + _WARN_US
            if press not in self._held_in_pattern:
                if station.held_until(press) >= warn_at:
                    await self._count_down(press, station.touched_at())
                    return
                until = warn_at if until is None else min(until, warn_at)
        await station.wait(until)

    async def _count_down(self, press: "Press", alone_since: int) -> None:
        station = self._station
        station.mute(press)
        tick_at, claim_at = alone_since + _WARN_US, alone_since + _CLAIM_US
        while station.held_until(press) < claim_at:
            if station.held() != [press] and station.held_until(press) < claim_at:
                return
            if tick_at < claim_at and station.now() >= tick_at:
                tick_at += _TICK_EVERY_US
                await station.flash(mask(BOTH, press.color), TICK_HZ, TICK_MS)
            else:
                await station.wait(tick_at)
        self._stop_waiting()
        station.light(0)
        self._after_pattern = False
        station.note_decided(claim_at)
        raise Claimed(press.color)

    def _stop_waiting(self) -> None:
        self._station.survive_sleep(None)
        self._station.listen_for_taps(0)
        self._station.hush()
