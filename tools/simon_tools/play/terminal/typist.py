"""Makes presses, holds and chords out of typed characters, which have no key-up."""

from functools import partial

from simon_tools.play.live_toy import LiveToy
from simon_tools.play.seating import SEATS

# For keyboards whose letters lie otherwise: the keys 1 to 8, and what they type without Shift on
# the French, Belgian, Czech and Slovak layouts.
_DIGIT_KEYS = ("12345678", "&É\"'(-È_", "&É\"'(§È!", "+ĚŠČŘŽÝÁ", "+ĽŠČŤŽÝÁ")
_BUTTONS = {seat.key: seat.button for seat in SEATS}
_BUTTONS |= {key: button for keys in _DIGIT_KEYS for button, key in enumerate(keys)}
_TAP_MS = 180
# A key that is kept down is typed once, again after a pause, and then faster than any finger taps.
_LONGEST_PAUSE_S, _KEY_REPEAT_S = 2, 0.1


class Typist:
    def __init__(self, toy: LiveToy) -> None:
        self._toy = toy
        self.is_holding = False
        self._latest = -1, 0.0  # which button was typed, and when
        self._was_again = False
        self._waiting: int | None = None  # a second tap, unless the key goes on to repeat
        self._tapped_at: dict[int, float] = {}

    def type(self, character: str) -> None:
        if character == " ":
            self.let_go(then_hold=not self.is_holding)
        elif (button := _BUTTONS.get(character.upper())) is not None:
            self._type_button(button)

    def let_go(self, then_hold: bool = False) -> None:
        self._tap_waiting()
        self.is_holding = then_hold
        for button in self._tapped_at:
            self._toy.lift(button)

    def _type_button(self, button: int) -> None:
        (latest, at), self._latest = self._latest, (button, self._toy.seconds)
        pause = self._toy.seconds - at
        # Keys that come at one instant were typed ahead, and all count.
        is_again = button == latest and pause < _LONGEST_PAUSE_S and (pause > 0 or self._was_again)
        self._was_again = is_again
        if is_again and pause < _KEY_REPEAT_S:
            self._waiting = None
            return
        self._tap_waiting()
        self._waiting = button
        if is_again:
            self._toy.rig.pico.call_in(1000 * _KEY_REPEAT_S, self._tap_waiting)
        else:
            self._tap_waiting()

    def _tap_waiting(self) -> None:
        toy, button, self._waiting = self._toy, self._waiting, None
        if button is not None:
            if not self.is_holding:
                toy.lift(button)
            toy.press(button, button)
            self._tapped_at[button] = toy.seconds
            toy.rig.pico.call_in(_TAP_MS, partial(self._end_tap, button, toy.seconds))

    def _end_tap(self, button: int, tapped_at: float) -> None:
        if self._tapped_at[button] == tapped_at and not self.is_holding:
            self._toy.lift(button)
