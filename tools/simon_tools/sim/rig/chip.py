"""A DFPlayer Mini, with each reported habit of its clones as a switch."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import Literal

from simon_tools.common.errors import SimonError
from simon_tools.common.facts import Track, wiring
from simon_tools.sim.pico import BYTE_US, Pico
from simon_tools.voice import pack

Card = Mapping[tuple[int, int], tuple[Track, int]]  # folder and number: the track and its ms

VOLUME, RESET, PAUSE, PLAY, STOP, STATUS = 0x06, 0x0C, 0x0E, 0x0F, 0x16, 0x42
_CARD_IN, _CARD_OUT, _FINISHED, _ONLINE, _ERROR = 0x3A, 0x3B, 0x3D, 0x3F, 0x40
_SHORT_FRAME, _BAD_CHECKSUM, _NO_TRACK, _NO_CARD = 3, 4, 6, 8
_STOPPED, _PLAYING = 0x200, 0x201
_BYTE_MS = BYTE_US / 1000
_LOUDEST = 30
_CLIP_GAP_MS = 100


@dataclass(frozen=True)
class Habits:
    """The defaults are those of the original chip."""

    boot_ms: int = 1000  # commands before then are dropped
    busy_while_booting: bool = False
    always_powered: bool = False  # GP11 is not wired, and it was up before the Pico
    finished_replies: tuple[int, ...] = (_FINISHED, _FINISHED)
    announces: bool = True
    replies: bool = True
    checksums: Literal["either", "needed", "refused"] = "either"
    busy_delay_ms: int = 80
    reply_ms: int = 32
    command_gap_ms: int = 10  # a command that comes sooner is dropped
    late_without_stop_ms: int = 0
    drops: tuple[int, ...] = (PLAY,)
    drops_every: int = 0  # of each of those commands, the so-manyth is lost
    drops_first: int = 0  # and so many after each start
    reports_errors: bool = True
    status: Literal["true", "playing", "zero", "none"] = "true"
    busy_sticks_until: tuple[int, ...] = ()  # after a clip it stays low until such a command
    busy_wire: Literal["sound", "weak", "open", "grounded"] = "sound"  # a weak one only pulls low
    spike_every_ms: float = 0  # BUSY flips, whichever way it stands
    spike_ms: float = 0.2
    resets_above_volume: int = _LOUDEST


CLONES = {
    "original": Habits(),
    "slow": Habits(
        boot_ms=3000,
        busy_delay_ms=1000,
        reply_ms=1054,
        command_gap_ms=350,
        late_without_stop_ms=1000,
    ),
    "slowest": Habits(boot_ms=3000, busy_delay_ms=2500, busy_while_booting=True),
    "silent": Habits(boot_ms=2000, announces=False, replies=False),
    "checksum-less": Habits(checksums="refused"),
    "checksum-less-silent": Habits(checksums="refused", announces=False, replies=False),
    "checksum-needing": Habits(checksums="needed", boot_ms=500, finished_replies=(0x4C,)),
    "always-powered": Habits(always_powered=True),
    "stale": Habits(reply_ms=600, finished_replies=(_FINISHED, _FINISHED, _FINISHED)),
    "dropping": Habits(drops_every=5),
    "weak-supply": Habits(resets_above_volume=24, finished_replies=(_FINISHED,)),
    "lossy": Habits(drops=(VOLUME, PLAY, STOP, PAUSE, STATUS), drops_every=4, drops_first=1),
    "errorless": Habits(reports_errors=False, status="zero"),
    "sticky": Habits(busy_sticks_until=(PAUSE,)),
    "spiky": Habits(spike_every_ms=173),
}


@cache
def our_card() -> Card:
    return {(t.folder, t.number): (t, pack.length_ms(t)) for t in pack.tracks()}


def _checksum(body: bytes | bytearray) -> bytes:
    return (-sum(body) & 0xFFFF).to_bytes(2, "big")


class Chip:
    def __init__(self, pico: Pico, habits: Habits, card: Card | None) -> None:
        self._pico = pico
        self.habits = habits
        self._card = card
        self.clip_listeners: list[Callable[[Track | None], None]] = []  # None when a clip ends
        self.volume = _LOUDEST
        self.playing: Track | None = None
        self.commands: list[tuple[int, int, bool]] = []  # µs, command, whether a clip was playing
        self._life = self._clip = 0  # counted up to void what was scheduled before
        self._is_up = self._is_powered = habits.always_powered
        self._frame = bytearray()
        self._counts: Counter[int] = Counter()  # of each command since it started
        self._file = 0
        self._busy: bool | None = None  # the pin's level
        self._is_stuck = False
        self._was_stopped = True
        self._last_command_us = self._last_clip_us = -(10**9)
        self._line_free_us = 0
        pico.uart_listeners.append(self._on_bytes)
        self._set_busy(True if habits.always_powered else None)
        if habits.always_powered:
            self._spike_later()
        else:
            pico.pin_listeners.append(self._on_pin)

    def restart(self) -> None:
        self._halt()
        self._set_busy(not self.habits.busy_while_booting)
        self._later(self.habits.boot_ms, self._come_up)

    def freeze(self) -> None:
        """Fall silent and deaf, with BUSY as it stands, until the supply is cut."""
        busy = self._busy
        self._is_stuck = not busy
        self._halt()
        self._set_busy(busy)

    def die(self) -> None:
        """As when its supply's wire comes off."""
        self._halt()
        self._set_busy(None)

    def spike(self, ms: float) -> None:
        if self._busy is not None and self.habits.busy_wire == "sound":
            self._pico.drive(wiring.VOICE_BUSY, not self._busy)
            self._pico.call_in(ms, lambda: self._set_busy(self._busy))

    def change_card(self, card: Card | None) -> None:
        self._card = card
        if self._is_up:
            self._end_clip()
            if self.habits.announces:
                self._reply(_CARD_OUT if card is None else _CARD_IN, 2)

    def _on_pin(self, gpio: int, high: bool) -> None:
        if gpio == wiring.VOICE_POWER:
            self._is_powered = high
            if high:
                self.restart()
            else:
                self.die()

    def _set_busy(self, level: bool | None) -> None:
        self._busy = level
        wired = {"sound": level, "weak": None if level else level, "open": None, "grounded": False}
        self._pico.drive(wiring.VOICE_BUSY, wired[self.habits.busy_wire])

    def _spike_later(self) -> None:
        def spike() -> None:
            self.spike(self.habits.spike_ms)
            self._spike_later()

        if self.habits.spike_every_ms:
            self._later(self.habits.spike_every_ms, spike)

    def _halt(self) -> None:
        self._end_clip()
        self._life += 1
        self._is_up, self._was_stopped, self.volume = False, True, _LOUDEST
        self._is_stuck = False
        self._frame.clear()
        self._counts.clear()

    def _come_up(self) -> None:
        self._is_up = True
        self._spike_later()
        self._set_busy(True)
        if self.habits.announces and self._card is not None:
            self._reply(_ONLINE, 2, delay_ms=0)

    def _on_bytes(self, received: bytes) -> None:
        for byte in received if self._is_powered else b"":
            frame = self._frame
            if frame or byte == 0x7E:
                frame.append(byte)
            if len(frame) == 10 or (len(frame) == 8 and byte == 0xEF):
                self._frame = bytearray()
                self._on_frame(frame)

    def _on_frame(self, frame: bytearray) -> None:
        habits, now = self.habits, self._pico.now_us
        self.commands.append((now, frame[3], self.playing is not None))
        too_soon = now - self._last_command_us < habits.command_gap_ms * 1000
        self._last_command_us = now
        if not self._is_up or too_soon:
            return
        if len(frame) == 8 and habits.checksums == "needed":
            self._reply(_ERROR, _SHORT_FRAME)
        elif len(frame) == 10 and (
            habits.checksums == "refused" or frame[7:9] != _checksum(frame[1:7])
        ):
            self._reply(_ERROR, _BAD_CHECKSUM)
        elif not self._drops(frame[3]):
            self._obey(frame[3], frame[5], frame[6])

    def _drops(self, command: int) -> bool:
        habits = self.habits
        self._counts[command] += 1
        count = self._counts[command]
        is_due = habits.drops_every and count % habits.drops_every == 0
        return command in habits.drops and bool(is_due or count <= habits.drops_first)

    def _obey(self, command: int, high: int, low: int) -> None:
        if self._is_stuck and command in self.habits.busy_sticks_until:
            self._is_stuck = False
            self._set_busy(True)
        if command == VOLUME:
            self.volume = min(low, _LOUDEST)
        elif command in (STOP, PAUSE):
            self._end_clip()
            self._was_stopped = self._was_stopped or command == STOP
        elif command == RESET:
            self.restart()
        elif command == STATUS and self.habits.status != "none":
            status = _PLAYING if self.playing or self.habits.status == "playing" else _STOPPED
            self._reply(STATUS, 0 if self.habits.status == "zero" else status)
        elif command == PLAY:
            self._play((high, low))

    def _play(self, number: tuple[int, int]) -> None:
        habits = self.habits
        self._end_clip()
        if self._card is None or number not in self._card:
            self._reply(_ERROR, _NO_CARD if self._card is None else _NO_TRACK)
            return
        track, ms = self._card[number]
        delay_ms = max(
            habits.busy_delay_ms + (0 if self._was_stopped else habits.late_without_stop_ms),
            _CLIP_GAP_MS - (self._pico.now_us - self._last_clip_us) / 1000,
        )
        self._was_stopped = False
        self._file = 100 * number[0] + number[1]  # as on a card, it is not the track's number
        self._during_clip(delay_ms, lambda: self._begin_clip(track, ms))

    def _begin_clip(self, track: Track, ms: int) -> None:
        self.playing = track
        self._set_busy(False)
        for listener in self.clip_listeners:
            listener(track)
        if self.volume > self.habits.resets_above_volume:
            self._during_clip(ms / 2, self.restart)
        self._during_clip(ms, self._finish_clip)

    def _finish_clip(self) -> None:
        self._is_stuck = bool(self.habits.busy_sticks_until)
        self._end_clip()
        for count, reply in enumerate(self.habits.finished_replies, start=1):
            self._reply(reply, self._file, count * self.habits.reply_ms)

    def _end_clip(self) -> None:
        self._clip += 1
        if self.playing:
            self.playing, self._last_clip_us = None, self._pico.now_us
            self._set_busy(not self._is_stuck)
            for listener in self.clip_listeners:
                listener(None)

    def _reply(self, command: int, parameter: int, delay_ms: float | None = None) -> None:
        if not self.habits.replies or (command == _ERROR and not self.habits.reports_errors):
            return
        body = bytes((0xFF, 6, command, 0, parameter >> 8 & 0xFF, parameter & 0xFF))
        checksum = b"" if self.habits.checksums == "refused" else _checksum(body)
        frame = b"\x7e" + body + checksum + b"\xef"
        self._later(
            self.habits.reply_ms if delay_ms is None else delay_ms, lambda: self._send(frame)
        )

    def _send(self, frame: bytes) -> None:
        start_ms = max(0, self._line_free_us - self._pico.now_us) / 1000
        for count, byte in enumerate(frame, start=1):
            self._later(start_ms + count * _BYTE_MS, partial(self._pico.receive, byte))
        self._line_free_us = self._pico.now_us + round((start_ms + len(frame) * _BYTE_MS) * 1000)

    def _later(self, ms: float, action: Callable[[], None]) -> None:
        life = self._life
        self._pico.call_in(ms, lambda: action() if life == self._life else None)

    def _during_clip(self, ms: float, action: Callable[[], None]) -> None:
        clip = self._clip
        self._later(ms, lambda: action() if clip == self._clip else None)


def habits_named(name: str) -> Habits | None:
    """For the --chip option, where "none" is no chip."""
    if name != "none" and name not in CLONES:
        raise SimonError(f'There is no chip "{name}". Choose from: {", ".join(CLONES)}, none.')
    return CLONES.get(name)
