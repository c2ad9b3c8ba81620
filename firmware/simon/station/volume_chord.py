"""The volume chords: red and blue for louder, green and yellow for softer."""

from micropython import const

from simon.console.layout import BLUE, GREEN, NABOO, RED, TONES_HZ, TRADE, YELLOW
from simon.console.panel import SIGNAL
from simon.console.presses import CHORD_MS
from simon.drivers.clock import MS
from simon.station import script

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from simon.console.console import Console
    from simon.console.presses import Press

_SAMPLE_MS = const(150)


async def follow(console: "Console") -> "int | None":
    """If a chord is held, step until it is let go. Returns when the last step was."""
    presses, narrator = console.presses, console.narrator
    chord = _chord_among(presses.held)
    stepped_at = None
    step_at = presses.touched_at + CHORD_MS * MS
    while chord and chord == _chord_among(presses.held):
        direction, pair = chord
        if not presses.all_held_at(pair, step_at):
            await console.news.wait(step_at)
            continue
        if stepped_at is None:
            narrator.hush()
        for press in pair:
            presses.mute(press)
        console.volume.change(direction)
        stepped_at, step_at = step_at, step_at + CHORD_MS * MS
        lights = sum(1 << press.button for press in pair)
        await console.panel.flash(SIGNAL, lights, TONES_HZ[GREEN], _SAMPLE_MS)
        # A word takes longer than a step, so one that is under way is left to finish.
        if not narrator.is_busy():
            narrator.say(script.LOUDER if direction > 0 else script.SOFTER)
    return stepped_at


def _chord_among(held: "list[Press]") -> "tuple[int, list[Press]] | None":
    for pad in (NABOO, TRADE):
        on_pad = [press for press in held if press.pad == pad]
        colors = sorted(press.color for press in on_pad)
        if colors == [RED, BLUE]:
            return 1, on_pad
        if colors == [GREEN, YELLOW]:
            return -1, on_pad
    return None
