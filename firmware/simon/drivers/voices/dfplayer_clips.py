"""Starts, follows and stops one clip, though any command can be lost and BUSY can lie."""

from micropython import const

from simon.drivers import clock
from simon.drivers.clock import MS
from simon.drivers.voices import dfplayer_frames as frames
from simon.drivers.voices.dfplayer_link import QUICK_REPLY_MS, REPLY_MS, SAFE_GAP_MS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from simon.drivers.voices.dfplayer_link import Link
    from simon.drivers.voices.dfplayer_port import Port

# What can come of a clip:
BEGUN = const(0)
ENDED = const(1)
ENDED_UNSEEN = const(2)  # it was heard, but BUSY is no use
CUT = const(3)  # by the caller
LACKING = const(4)  # the chip says so
IGNORED = const(5)
DIED = const(6)
FROZEN = const(7)

START_MS = const(2700)  # from Play to BUSY; the slowest known is 2500
LONGEST_MS = const(61_000)  # `simon card` allows 60 s
_SHORTEST_MS = const(70)  # anything briefer was noise on BUSY
_PLAYING = const(1)
_STALE_MS = const(3300)  # so long after a clip, a clone may still be saying "finished"
_ASK_EVERY_MS = const(2500)  # no more often, since the traffic can be heard
_UNANNOUNCED_BOOT_MS = const(450)  # no chip restarts within this


class Clips:
    def __init__(self, port: "Port", link: "Link") -> None:
        self._port = port
        self._link = link
        self._slowest_start_ms = 0  # 0 until a clip has begun
        self._busy_sticks = False  # it stays low after a clip, until Pause
        # Until these times, such a reply may be about an earlier clip:
        self._stale_error_until = self._stale_finish_until = clock.now()
        self._finish_owed_until = clock.now()  # the last clip's first "finished" is yet to come
        self.began_at = self.ended_at = 0

    def patience_ms(self, margin_ms: int) -> int:
        """How long to wait for a clip to begin, going by the earlier ones."""
        return min(START_MS, 2 * self._slowest_start_ms + margin_ms)

    async def start(self, track: int, unwanted: "Callable[[], bool]") -> int:
        """Returns BEGUN, or why not. A Play that is ignored is sent once more."""
        link = self._link
        if not (link.announces or link.sent_within(_UNANNOUNCED_BOOT_MS)):
            link.volume_is_due = True  # it may have restarted without a word
        hurried = link.volume_is_due or link.sent_within(SAFE_GAP_MS)
        patience_ms = self.patience_ms(400) if self._slowest_start_ms else START_MS
        first = outcome = await self.play(track, 0, patience_ms, unwanted)
        if first in (IGNORED, DIED):
            if first == IGNORED:
                link.doubt_checksums()
            await link.greet()
            outcome = await self.play(track, SAFE_GAP_MS, self.patience_ms(REPLY_MS), unwanted)
            link.volume_is_due = not link.announces  # it may have come up just before the Play
        if hurried and outcome == BEGUN:
            link.note_hurried_play(first != IGNORED)
        return outcome

    async def play(
        self, track: int, gap_ms: int, patience_ms: int, unwanted: "Callable[[], bool]"
    ) -> int:
        """Send one Play. Returns BEGUN, or why not."""
        link, port = self._link, self._port
        if link.volume_is_due:
            await link.send_volume(gap_ms)
        await link.pace(gap_ms)
        sent_at = clock.now()

        def outcome() -> int:
            if link.has_restarted:
                return DIED
            if unwanted():
                return CUT
            if port.is_busy:
                return BEGUN
            if clock.now() < self._stale_error_until:
                link.error = 0
            if link.error in frames.NO_SUCH_TRACK:
                return LACKING
            return ENDED_UNSEEN if self._finished_since(sent_at) else IGNORED

        link.error = 0
        if outcome() == IGNORED:  # and not the late start of an earlier try
            await link.send(frames.PLAY, track // 1000, track % 1000, gap_ms)
            # Any other error may be about an earlier command, so it only shortens the wait.
            await link.until(lambda: outcome() != IGNORED, min(patience_ms, REPLY_MS))
            if not link.error:
                await link.until(lambda: outcome() != IGNORED, patience_ms - REPLY_MS)
        result = outcome()
        self.ended_at = clock.now()
        if result == BEGUN:
            self.began_at = port.changed_at
            self._slowest_start_ms = max(self._slowest_start_ms, (self.began_at - sent_at) // MS, 1)
            link.is_understood = True
        elif result != LACKING:
            self._stale_error_until = sent_at + REPLY_MS * MS
        return result

    async def follow(self, usual_ms: int, longest_ms: int, unwanted: "Callable[[], bool]") -> int:
        """Wait for the clip's end. Past its usual length, a chip that can answer has to."""
        is_real = await self._await_real_start(unwanted)
        outcome = await self._await_end(usual_ms, longest_ms, unwanted) if is_real else DIED
        is_owed = self._is_idle() and self._link.finished_at < self.began_at
        self._finish_owed_until = clock.now() + (REPLY_MS * MS if is_owed else 0)
        self._stale_finish_until = clock.now() + _STALE_MS * MS
        if self._busy_sticks:  # then "finished" is all there is, so doubt it as little as can be
            self._stale_finish_until = self._finish_owed_until
        return outcome

    async def stop(self) -> bool:
        """Returns whether BUSY let go. Even after a clip's end, some clones are late without it."""
        link = self._link
        first = frames.PAUSE if self._busy_sticks and self._port.is_busy else frames.STOP
        for command in (first, frames.PAUSE, frames.STOP, frames.PAUSE):
            await link.send(command)
            if await link.until(self._is_idle, SAFE_GAP_MS):
                if command == frames.PAUSE:
                    await link.send(frames.STOP)
                return True
        return False

    async def _await_real_start(self, unwanted: "Callable[[], bool]") -> bool:
        link, port = self._link, self._port
        limit = self.began_at + START_MS * MS
        while await link.until(self._is_idle, _SHORTEST_MS) and not unwanted():
            await link.until(lambda: port.is_busy or unwanted(), clock.ms_until(limit))
            if not (port.is_busy or unwanted()) or clock.now() > limit:
                return False
            self.began_at = port.changed_at
        return True

    async def _await_end(
        self, usual_ms: int, longest_ms: int, unwanted: "Callable[[], bool]"
    ) -> int:
        link, port = self._link, self._port
        ask_at = self.began_at + usual_ms * MS
        limit = self.began_at + longest_ms * MS

        def has_news() -> bool:
            is_over = not port.is_busy or self._finished_since(self.began_at)
            return is_over or unwanted() or link.has_restarted or link.volume_is_due

        while True:
            await link.until(has_news, clock.ms_until(min(ask_at, limit)))
            if not port.is_busy:
                self.ended_at = port.changed_at
                is_alive = await self._confirm_end(unwanted)
            if link.has_restarted:
                return DIED
            if unwanted():
                return CUT
            if not port.is_busy:
                return ENDED if is_alive else DIED
            if self._finished_since(self.began_at):
                if self._busy_sticks or not await link.until(self._is_idle, QUICK_REPLY_MS):
                    self._busy_sticks, self.ended_at = True, link.finished_at
                    return ENDED
            elif link.volume_is_due:
                await link.send_volume()
            elif clock.now() >= limit:
                return FROZEN
            elif clock.now() >= ask_at:
                if link.tells_status and not await self._answers(has_news):
                    return FROZEN
                if self._seems_stopped() and not await link.until(has_news, QUICK_REPLY_MS):
                    self._busy_sticks, self.ended_at = True, clock.now()
                    return ENDED_UNSEEN
                ask_at = clock.now() + _ASK_EVERY_MS * MS

    def _is_idle(self) -> bool:
        return not self._port.is_busy

    def _seems_stopped(self) -> bool:
        link = self._link
        if link.status:  # some clones report 0 whatever they do
            return link.status & 0xFF != _PLAYING
        return link.finished_at > max(self.began_at, self._finish_owed_until)

    def _finished_since(self, time: int) -> bool:
        return self._link.finished_at > max(time, self._stale_finish_until)

    async def _confirm_end(self, unwanted: "Callable[[], bool]") -> bool:
        """BUSY also rises when the chip dies. One that replies quickly can show that it lives."""
        link, port = self._link, self._port

        def is_settled() -> bool:
            said_finished = link.last_copy_at > self.ended_at - QUICK_REPLY_MS * MS
            return said_finished or port.is_busy or unwanted()

        if not link.is_quick or await link.until(is_settled, QUICK_REPLY_MS):
            return True
        return await self._answers(is_settled)

    async def _answers(self, no_need: "Callable[[], bool]") -> bool:
        """Asks more than once, since a question can be lost like any command."""
        link = self._link
        for patience_ms in (
            (SAFE_GAP_MS - QUICK_REPLY_MS,) * 3 if link.is_quick else (REPLY_MS,) * 2
        ):
            await link.ask_status()
            if await link.until(lambda: link.status is not None or no_need(), patience_ms):
                return True
        return False
