"""A wiring test that needs no PC: hold both green buttons for 2 s from power-on."""

from micropython import const

from simon.station import script
from simon.station.layout import BOTH, GREEN, NABOO, TONES_HZ, TRADE, mask

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from simon.drivers.buttons import Buttons
    from simon.drivers.voices import Voice
    from simon.station.controls import Controls

_HOLD_US = const(2_000_000)
_SIGNAL_MS = const(500)
_PATIENCE_US = const(10_000_000)


async def is_asked_for(controls: "Controls", buttons: "Buttons", turned_on_at: int) -> bool:
    long_enough = turned_on_at + _HOLD_US
    greens = (4 * NABOO + GREEN, 4 * TRADE + GREEN)
    while not any(buttons.is_up(button) for button in greens):
        if all(buttons.closed_until(button) >= long_enough for button in greens):
            return True
        await controls.wait(long_enough)
    return False


async def run(controls: "Controls", voices: "Sequence[Voice]") -> None:
    """Each light with its tone, then each voice, then each button puts out its own light."""
    for button in range(8):
        await controls.flash(1 << button, TONES_HZ[button & 3], _SIGNAL_MS)
    by_chip = await _speaks(voices[0], controls, NABOO)
    if not await _speaks(voices[1], controls, TRADE) and not by_chip:
        await controls.say(script.PRESS_YOUR_COLOR)  # as its stand-in

    untested = mask(BOTH)
    controls.listen_for_taps(untested)
    gives_up_at = controls.now() + _PATIENCE_US
    while untested and controls.now() < gives_up_at:
        controls.light(untested)
        press = controls.take_tap()
        if press is None:
            await controls.wait(gives_up_at)
        elif untested & mask(press.pad, press.color):
            untested &= ~mask(press.pad, press.color)
            gives_up_at = controls.now() + _PATIENCE_US
    controls.light(untested)
    await controls.say(script.BUZZ if untested else script.DROID_CHIRP)
    controls.light(0)


async def _speaks(voice: "Voice", controls: "Controls", pad: int) -> bool:
    """Try one voice alone, with a pad's lights to show which it is."""
    line = script.PRESS_YOUR_COLOR
    ended_at = await voice.speak(line.track, line.words, lambda _: controls.light(mask(pad)))
    controls.light(0)
    return ended_at is not None
