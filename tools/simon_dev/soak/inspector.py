"""What has to hold, however the toy is treated."""

import json
from typing import Any

from simon_dev.soak.own_games import MISTAKE
from simon_tools.common.facts import lines, wiring
from simon_tools.sim.bench.bench import Bench
from simon_tools.sim.rig.rig import Rig

_LONGEST_TONE_US = 500_000  # a signal, and then some for stalls
_LONGEST_LIGHT_MS = 20_000  # the self-test waits 10 s for a button
_MENU_WITHIN_MS = 20_000
_ASLEEP_WITHIN_MS = 181_000


class FaultError(Exception):
    pass


class Inspector:
    def __init__(self, rig: Rig[Bench]) -> None:
        self._rig = rig
        self._tone_since_us: int | None = None
        self._longest_tone_us = 0
        self._records: dict[str, int] = {}
        rig.pico.tone_listeners.append(self._on_tone)

    def check(self) -> None:
        """No exception so far but the builder's, no tone left on, and no record lost."""
        self._time_the_tone()
        for crash in self._rig.pico.crashes:
            if str(crash) != MISTAKE:
                raise FaultError("the firmware crashed") from crash
        if self._longest_tone_us > _LONGEST_TONE_US:
            raise FaultError(f"a tone was left on for {self._longest_tone_us} µs")
        before, self._records = self._records, self.stored().get("records", {})
        if any(self._records.get(name, 0) < record for name, record in before.items()):
            raise FaultError(f"records {before} became {self._records}")

    def expect_record(self, name: str, at_least: int) -> None:
        self._records[name] = max(at_least, self._records.get(name, 0))

    def check_lights_go_out(self) -> None:
        """No light stays on, except a color lit on both pads in Simon Sorry!."""
        rig = self._rig
        rig.up(*rig.held)
        start, steady = len(rig.senses.light_log), rig.senses.lights
        rig.wait(_LONGEST_LIGHT_MS)
        for _, lights in rig.senses.light_log[start:]:
            steady &= lights
        if steady >> 4 != steady & 15:
            raise FaultError(f"lights {steady:08b} were left on")

    def check_falls_asleep(self) -> None:
        rig = self._rig
        rig.up(*rig.held)
        rig.wait(_ASLEEP_WITHIN_MS)
        powered = rig.pico.is_high(wiring.VOICE_POWER) or rig.pico.is_high(wiring.VOICE_TX)
        if not rig.pico.is_asleep or rig.senses.lights or rig.senses.hz or powered:
            raise FaultError("left alone, it did not go to sleep dark and silent")

    def check_is_stopped(self) -> None:
        """At the REPL, where no watchdog may restart it."""
        rig = self._rig
        changes = len(rig.senses.light_log), len(rig.senses.tone_log)
        rig.wait(10_000)
        is_still = changes == (len(rig.senses.light_log), len(rig.senses.tone_log))
        if rig.senses.lights or rig.senses.hz or not is_still:
            raise FaultError("Ctrl-C did not leave it dark and silent")

    def check_can_be_left(self) -> None:
        """From anywhere, the off chord and one press lead to the menu."""
        rig = self._rig
        self._hold_a_pad(2100)
        rig.wait(800)  # a slow voice chip is first told twice to stop
        if rig.pico.is_high(wiring.POWER_LATCH):
            raise FaultError("it did not turn off")
        rig.skip_cues()
        rig.tap(4)
        rig.next_line(lines.SELECT_GAME, ms=_MENU_WITHIN_MS)

    def check_leads_to_the_menu(self) -> None:
        """From anywhere, a shorter hold of the same chord does so with the toy still on."""
        self._hold_a_pad(1200)
        self._rig.skip_cues()
        self._rig.next_line(lines.SELECT_GAME, ms=_MENU_WITHIN_MS)
        if not self._rig.pico.is_high(wiring.POWER_LATCH):
            raise FaultError("leaving a game turned it off")

    def _hold_a_pad(self, ms: int) -> None:
        rig = self._rig
        rig.up(*rig.held)
        rig.wait(1100)  # so that a restart after a mistake is over
        mistakes = len(rig.pico.crashes)
        rig.tap(4, then_ms=100)  # in case it is asleep
        rig.down(0, 1, 2, 3)
        rig.wait(ms)
        rig.up(0, 1, 2, 3)
        if len(rig.pico.crashes) > mistakes:  # the restart ignores what was down
            self.check()
            self._hold_a_pad(ms)

    def stored(self) -> dict[str, Any]:
        flash = self._rig.pico.flash
        return dict(json.loads(flash.read("saved.json"))) if flash.exists("saved.json") else {}

    def _on_tone(self, hz: float, _duty: float) -> None:
        self._time_the_tone()
        self._tone_since_us = self._rig.now_us if hz else None

    def _time_the_tone(self) -> None:
        """It raises nothing, since the firmware is running and would catch that."""
        rig = self._rig
        if self._tone_since_us is not None and not rig.held:
            touched_us = rig.press_log[-1][0] if rig.press_log else 0
            lasted_us = rig.now_us - max(self._tone_since_us, touched_us)
            self._longest_tone_us = max(self._longest_tone_us, lasted_us)
