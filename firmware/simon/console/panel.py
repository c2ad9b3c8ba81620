"""What the toy shows and sounds by itself, and which buttons echo a press."""

import asyncio

from micropython import const

from simon.console.layout import BOTH, TONES_HZ, mask
from simon.drivers.buttons import CONTACTS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from simon.drivers.buttons import Buttons
    from simon.drivers.lights import Lights
    from simon.drivers.speaker import Speaker

# Layers: each has one user at a time, so none needs to know about another. They are the sources
# of the lights and the speaker that follow the buttons' own.
SIGNAL, SPEECH, GAME, HINT, STUCK, TICK, DROID = range(CONTACTS, CONTACTS + 7)
# Which lights a press echoes on.
NO_LIGHT, OWN_LIGHT, BOTH_LIGHTS = 0, 1, 2

_BLINK_MS = const(150)


def echo_of(button: int, style: int) -> "tuple[int, int]":
    """The lights and the tone."""
    color = button & 3
    return (0, 1 << button, mask(BOTH, color))[style], TONES_HZ[color]


class Panel:
    def __init__(self, buttons: "Buttons", lights: "Lights", speaker: "Speaker") -> None:
        self._buttons = buttons
        self._lights = lights
        self._speaker = speaker
        self._echoing = (0, OWN_LIGHT)
        self._lit: "dict[int, int]" = {}  # by layer, to put back after sleep

    def light(self, layer: int, lights: int) -> None:
        self._lit[layer] = lights
        self._lights.show(layer, lights)

    def tone(self, layer: int, hz: int) -> None:
        self._speaker.tone(layer, hz)

    def show(self, layer: int, lights: int = 0, hz: int = 0) -> None:
        self.light(layer, lights)
        self._speaker.tone(layer, hz)

    async def flash(self, layer: int, lights: int, hz: int, ms: int) -> None:
        self.show(layer, lights, hz)
        await asyncio.sleep_ms(ms)
        self.show(layer)

    def echo(self, buttons: int, style: int = OWN_LIGHT) -> None:
        """From now on these buttons, and no others, answer a press with light and tone."""
        if (buttons, style) != self._echoing:
            self._echoing = buttons, style
            self._set_echoes(buttons, style)

    def clear(self) -> None:
        """End all that is shown and sounded."""
        self.echo(0)
        self._lit.clear()
        self._lights.all_off()
        self._speaker.end_tones()

    def off(self) -> None:
        """Dark and silent, until `on` puts the lights and the echoes back."""
        self._set_echoes(0, NO_LIGHT)
        self._lights.all_off()
        self._speaker.off()

    def on(self) -> None:
        self._speaker.on()
        self._set_echoes(*self._echoing)
        for layer, lights in self._lit.items():
            self._lights.show(layer, lights)

    def _set_echoes(self, buttons: int, style: int) -> None:
        for button in range(8):
            lights, hz = echo_of(button, style) if buttons >> button & 1 else (0, 0)
            self._buttons.set_echo(button, lights, hz)


class Blinking:
    """Blinks some lights for as long as a `with` block lasts."""

    def __init__(self, panel: Panel, lights: int) -> None:
        self._panel = panel
        self._task = asyncio.create_task(self._blink(lights)) if lights else None

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_exception: object) -> None:
        if self._task:
            self._task.cancel()
            self._panel.light(HINT, 0)

    async def _blink(self, lights: int) -> None:
        while True:
            for shown in (lights, 0):
                self._panel.light(HINT, shown)
                await asyncio.sleep_ms(_BLINK_MS)
