"""Stamps, debounces and echoes presses in a hard interrupt that allocates nothing.

All buttons are read at once, so presses made at one instant get one stamp. Each contact goes
through three phases, and every change of phase is logged for a task to take:

    UP       the first closing edge stamps and echoes it, and makes it TOUCHED
    TOUCHED  1 ms closed makes it PRESSED; if it is open again after 12 ms, it was noise
    PRESSED  26 ms open makes it UP; a shorter opening is bounce or wear
"""

from array import array

import micropython
from machine import Pin, disable_irq, enable_irq
from micropython import const

from simon import wiring
from simon.drivers import clock, registers

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from simon.drivers.lights import Lights
    from simon.drivers.speaker import Speaker
    from simon.drivers.viper import ptr32

POWER = const(8)  # follows the pads' eight buttons
CONTACTS = const(9)  # they are also the first sources of the lights and the speaker

UP = const(0)
TOUCHED = const(1)
PRESSED = const(2)

_SURE_US = const(1000)
_NOISE_US = const(12_000)
_RELEASE_US = const(26_000)  # worn contacts touch again up to 25 ms after they open
_TICKS = const(0x3FFFFFFF)
_FOR_EVER = const(_TICKS)

_LOG_SIZE = const(128)
_ROOM_FOR_TOUCHES = const(5 * CONTACTS)  # so that every touch that is logged also ends in the log

# The words of `Buttons._state`.
_TIMER = const(0)
_INPUTS = const(1)
_LEVELS = const(2)  # the inputs as last read
_IS_SETTLING = const(3)  # whether time alone may change a phase
_HEAD = const(4)
_TAIL = const(5)
_FIRST_CONTACT = const(6)
# And those of each contact.
_BIT = const(0)
_PHASE = const(1)
_TOUCHED_AT = const(2)
_EDGE_AT = const(3)
_ECHO = const(4)  # the pitch << 8 | the lights
_WORDS = const(5)

_caught: object = None  # viper cannot bind an exception to a local


class Buttons:
    def __init__(self, lights: "Lights", speaker: "Speaker") -> None:
        # Bound here, since looking a method up costs the interrupt several microseconds.
        self._show = lights.show
        self._tone = speaker.tone
        self._start_tone = speaker.tone_in_interrupt
        self._notify: "Callable[[], None]" = lambda: None
        self._error: "BaseException | None" = None
        gpios = wiring.BUTTONS + (wiring.POWER_BUTTON,)
        self._pins = [Pin(gpio, Pin.IN, Pin.PULL_UP) for gpio in gpios]
        # Signed, as viper reads them, so the addresses are given in two's complement.
        words = [registers.TIMER_US, registers.GPIO_IN - (1 << 32), -1, 0, 0, 0]
        for gpio in gpios:
            words += (1 << gpio, UP, 0, 0, 0)
        self._state = array("i", words)
        self._log = array("i", [0] * 2 * _LOG_SIZE)  # button << 2 | phase, then the stamp

    def connect(self, notify: "Callable[[], None]") -> None:
        """Start with an empty log. `notify` is called in the interrupt whenever a contact moves."""
        self._notify = notify
        self._error = None
        handler: "Callable[[Pin], Any]" = self._on_edge
        for pin in self._pins:
            pin.irq(handler, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)
        interrupts = disable_irq()
        self._on_edge(None)
        self._state[_TAIL] = self._state[_HEAD]
        enable_irq(interrupts)

    def take_change(self) -> "tuple[int, int, int] | None":
        """The oldest change not yet taken: the button, its new phase, and the time of the edge."""
        state = self._state
        if state[_IS_SETTLING] and state[_TAIL] == state[_HEAD]:
            self._settle()
        if self._error:
            raise self._error
        tail = state[_TAIL]
        if tail == state[_HEAD]:
            return None
        change, stamp = self._log[2 * tail], self._log[2 * tail + 1]
        state[_TAIL] = (tail + 1) % _LOG_SIZE
        button = change >> 2
        # Echoes end here, since doing so in the interrupt would delay the next stamp.
        if change & 3 == UP and self.is_up(button):
            self.end_echo(button)
            if not self.is_up(button):  # touched again just now
                self.start_echo(button)
        return button, change & 3, clock.of_stamp(stamp)

    def settles_at(self) -> "int | None":
        """When there may be a change to take, even if no contact moves."""
        us_left = self._settle() if self._state[_IS_SETTLING] else _FOR_EVER
        if self._state[_TAIL] != self._state[_HEAD]:
            us_left = 0
        return None if us_left == _FOR_EVER else clock.now() + us_left

    def is_up(self, button: int) -> bool:
        return self._state[_FIRST_CONTACT + _WORDS * button + _PHASE] == UP

    def closed_until(self, button: int) -> int:
        """Now, or when the contact opened."""
        state, contact = self._state, _FIRST_CONTACT + _WORDS * button
        now = clock.now()
        is_open = state[_LEVELS] & state[contact + _BIT]
        return clock.of_stamp(state[contact + _EDGE_AT]) if is_open else now

    def set_echo(self, button: int, lights: int, hz: int) -> None:
        """What the button's touches show and sound from now on, each until it is UP again."""
        self._state[_FIRST_CONTACT + _WORDS * button + _ECHO] = hz << 8 | lights

    def start_echo(self, button: int) -> None:
        """For a press that came just before `set_echo`."""
        echo = self._state[_FIRST_CONTACT + _WORDS * button + _ECHO]
        self._show(button, echo & 0xFF)
        self._tone(button, echo >> 8)

    def end_echo(self, button: int) -> None:
        self._show(button, 0)
        self._tone(button, 0)

    @micropython.viper
    def _on_edge(self, _pin: object) -> object:
        """The interrupt handler. It is brief, since a rival's press is stamped only after it."""
        global _caught
        try:
            state = ptr32(self._state)
            # A rival who pressed meanwhile is served here, sooner than by the next interrupt.
            for _ in range(2):
                now = ptr32(state[_TIMER])[0] & _TICKS
                levels = ptr32(state[_INPUTS])[0]
                before = state[_LEVELS]
                if levels == before:
                    break
                state[_LEVELS] = levels

                # First the lights of new touches, then their tones, and only then the rest.
                touched = 0
                room = (state[_TAIL] - state[_HEAD] - 1) & (_LOG_SIZE - 1)
                closing = before & (before ^ levels) if room >= _ROOM_FOR_TOUCHES else 0
                contact = _FIRST_CONTACT
                for button in range(CONTACTS):
                    if closing & state[contact + _BIT] and (
                        state[contact + _PHASE] == UP
                        or int(self._us_left(contact, before, now)) <= 0
                    ):
                        self._show(button, state[contact + _ECHO] & 0xFF)
                        touched |= 1 << button
                    contact += _WORDS
                for button in range(CONTACTS if touched else 0):
                    if touched >> button & 1:
                        echo = state[_FIRST_CONTACT + _WORDS * button + _ECHO]
                        self._start_tone(button, echo >> 8)

                moved = levels ^ before
                contact = _FIRST_CONTACT
                for button in range(CONTACTS):
                    if moved & state[contact + _BIT]:
                        if state[contact + _PHASE] != UP:
                            self._advance(button, before, now)
                        if touched >> button & 1:
                            state[contact + _TOUCHED_AT] = now
                            self._change(button, TOUCHED, now)
                        state[contact + _EDGE_AT] = now
                        state[_IS_SETTLING] = 1
                    contact += _WORDS
            if state[_IS_SETTLING]:
                self._notify()
        except BaseException as _caught:
            # MicroPython would only print it, and switch this button off for good.
            self._error = _caught
            self._notify()

    @micropython.viper
    def _settle(self) -> int:
        """Make the changes that time alone brings, and return the µs until the next."""
        state = ptr32(self._state)
        state[_IS_SETTLING] = 0
        soonest = _FOR_EVER
        for button in range(CONTACTS):
            contact = _FIRST_CONTACT + _WORDS * button
            if state[contact + _PHASE] != UP:
                interrupts = disable_irq()  # for one contact at a time, to delay no stamp by much
                now = ptr32(state[_TIMER])[0] & _TICKS
                us_left = int(self._advance(button, state[_LEVELS], now))
                enable_irq(interrupts)
                if us_left < soonest:
                    soonest = us_left
                    state[_IS_SETTLING] = 1
        return soonest

    @micropython.viper
    def _advance(self, button: int, levels: int, now: int) -> int:
        """Change the phase if these levels have lasted long enough. Returns as `_us_left` does."""
        state = ptr32(self._state)
        contact = _FIRST_CONTACT + _WORDS * button
        us_left = int(self._us_left(contact, levels, now))
        if us_left > 0:
            return us_left
        phase = UP if levels & state[contact + _BIT] else PRESSED
        self._change(button, phase, state[contact + _EDGE_AT])
        return _FOR_EVER

    @micropython.viper
    def _us_left(self, contact: int, levels: int, now: int) -> int:
        """How long the contact can keep its phase at these levels, or _FOR_EVER."""
        state = ptr32(self._state)
        phase = state[contact + _PHASE]
        is_open = levels & state[contact + _BIT]
        since_edge = (now - state[contact + _EDGE_AT]) & _TICKS
        if phase == TOUCHED and is_open != 0:
            return _NOISE_US - ((now - state[contact + _TOUCHED_AT]) & _TICKS)
        if phase == TOUCHED:
            return _SURE_US - since_edge
        if phase == PRESSED and is_open != 0:
            return _RELEASE_US - since_edge
        return _FOR_EVER

    @micropython.viper
    def _change(self, button: int, phase: int, stamp: int) -> object:
        state = ptr32(self._state)
        log = ptr32(self._log)
        state[_FIRST_CONTACT + _WORDS * button + _PHASE] = phase
        head = state[_HEAD]
        log[2 * head] = button << 2 | phase
        log[2 * head + 1] = stamp
        state[_HEAD] = (head + 1) & (_LOG_SIZE - 1)
