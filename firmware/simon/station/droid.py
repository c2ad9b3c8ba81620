"""The toy playing one pad. Its presses join the queue, and are judged as a person's are.

It presses only while a game waits for its pad, one press for each wait. `hear` tells it what to
repeat. In any other wait it goes by what a person would: the signals on its pad, or a cue to go.
"""

import asyncio

from micropython import const

from simon.console.layout import BOTH, COLORS, mask
from simon.console.panel import DROID, echo_of
from simon.station import chance

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from simon.console.panel import Panel
    from simon.console.presses import Presses

# For each skill: how many signals it never forgets, the percent risk that each one more adds, and
# the ms to its first press and to each further one. `make balance` shows what a change does.
_SKILLS = ((1, 35, 950, 750), (3, 20, 700, 550), (6, 20, 380, 260), (9, 20, 300, 210))
_HIGHEST_RISK = const(90)
_LONGEST_MEMORY = const(99)
_LONGEST_HOLD_MS = const(180)


class Droid:
    def __init__(self, pad: int, skill: int, presses: "Presses", panel: "Panel") -> None:
        self.pad = pad
        self.echo_style = 0
        self._span, self._risk, self._reaction_ms, self._press_ms = _SKILLS[skill]
        self._presses = presses
        self._panel = panel
        self._seen: "list[int]" = []  # on its pad, and not yet played
        self._is_watching = False  # further signals belong to the same sequence
        self._is_cued = False
        self._plan: "list[int]" = []  # the presses that it has yet to make
        self._has_begun = False
        self._task: "asyncio.Task[None] | None" = None

    def see_sequence(self, sequence: "Sequence[int]") -> None:
        self._seen, self._is_watching = list(sequence), False

    def see_lights(self, lights: int) -> None:
        """One light alone on its pad is a signal to repeat, and more on both pads are a cue."""
        lit = [color for color in COLORS if lights & mask(self.pad, color)]
        if len(lit) == 1:
            self._seen = (self._seen[-_LONGEST_MEMORY:] if self._is_watching else []) + lit
            self._is_watching = True
        self.note_cue(len(lit) > 1 and lights & mask(BOTH) & ~mask(self.pad) != 0)

    def note_cue(self, is_on: bool) -> None:
        """While a cue to go is on, any color will do."""
        self._is_cued = is_on

    def remember(self, sequence: "Sequence[int]") -> None:
        """Plan to repeat it, or to get as far as a wrong color."""
        self._cancel()
        self._seen, self._plan, self._has_begun = [], list(sequence), False
        length = len(sequence)
        if chance.between(1, 100) <= min(_HIGHEST_RISK, self._risk * (length - self._span)):
            slip = chance.between(length // 3, length - 1)  # like people, it holds the start best
            self._plan[slip:] = [(sequence[slip] + chance.between(1, 3)) % 4]

    def respond(self, colors: "Sequence[int]" = COLORS, is_due: bool = True) -> None:
        """Make the next press. With none planned it takes any color, if cued or if one `is_due`."""
        self._is_watching = False
        if self._seen:
            self.remember(self._seen)
            self._is_cued = False
        self._plan = [color for color in self._plan if color in colors]
        if not self._plan and colors and (is_due or self._is_cued):
            self._plan = [chance.one_of(colors)]
        if not self._plan:
            self._cancel()
        elif self._task is None:
            ms = self._press_ms if self._has_begun else self._reaction_ms
            self._task = asyncio.create_task(self._press(chance.between(ms * 4 // 5, ms * 6 // 5)))

    def give_way(self) -> None:
        """The turn is its rival's, but it keeps its place in what it was repeating."""
        self._cancel()
        self._is_watching = self._has_begun = False

    def rest(self) -> None:
        """The toy has stopped listening."""
        self._cancel()
        self._plan = []
        self._is_cued = self._has_begun = False

    def _cancel(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None

    async def _press(self, after_ms: int) -> None:
        await asyncio.sleep_ms(after_ms)
        # From here on nothing cancels it, so the button comes up even if the turn ends.
        self._task, self._has_begun = None, True
        button = 4 * self.pad + self._plan.pop(0)
        lights, hz = echo_of(button, self.echo_style)
        press = self._presses.add(button)
        await self._panel.flash(DROID, lights, hz, min(self._press_ms // 2, _LONGEST_HOLD_MS))
        self._presses.end(press)
