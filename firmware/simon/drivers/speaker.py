"""The one owner of the speaker and its amplifier. Of all sources' tones, the newest is heard.

While there is no tone, the PWM runs at 64 kHz and takes its duty from the ring of samples. That is
zero between lines, so the pin is low. Under a tone the samples keep their timing, unheard.
"""

from array import array

import machine
import micropython
import uctypes
from machine import disable_irq, enable_irq
from micropython import const

from simon import wiring
from simon.drivers import registers
from simon.drivers.lights import SOURCES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from simon.drivers.ring import Ring
    from simon.drivers.viper import ptr32

# By volume step, up to half a period. A fixed duty would make high notes softer than low ones.
_PULSE_US = const((5, 9, 15, 25, 41, 68, 115, 7000))
_COUNTS = const(8192)  # per period: enough for 75 Hz, few enough for 0.3% at 1.4 kHz
_UNDIVIDED = const(16)  # the divider counts sixteenths
_NO_NUMBER = const(0x3FFFFFFF)  # of any tone

# The words of a DMA channel.
_WRITE_ADDRESS = const(1)
_CHANNEL_CONTROL = const(4)  # the alias that starts nothing
_ENABLED = const(1)

# The words of a PWM slice.
_CONTROL = const(0)
_DIVIDER = const(1)
_COUNTER = const(2)
_COMPARE = const(3)
_TOP = const(4)

# The words of `Speaker._state`. Tones are numbered as they begin, and 0 is none.
_SLICE = const(0)
_DIVIDER_AT_1_HZ = const(1)
_PULSE_AT_1024_HZ = const(2)  # in counts
_LATEST = const(3)
_HEARD = const(4)
_WORDS = const(5)
_CHANNEL = const(6)
_CARRIER_TOP = const(7)
_TO_PIN = const(8)  # the two places that samples are sent to
_TO_NOWHERE = const(9)
_COMPARE_SHIFT = const(10)  # a slice's two pins share that register
_NOWHERE = const(11)  # five words, which also stand in for the channel until there is one
_TONES = const(16)  # for each source, its tone's number and pitch


class Speaker:
    def __init__(self) -> None:
        self._pwm = machine.PWM(machine.Pin(wiring.SPEAKER), freq=1000, duty_u16=0)
        self._amplifier = machine.Pin(wiring.AMPLIFIER, machine.Pin.OUT, value=1)
        self._state = array("I", [0] * (_TONES + 2 * SOURCES))
        self._state[_WORDS] = len(self._state)
        self._state[_SLICE] = registers.PWM + 20 * (wiring.SPEAKER >> 1 & 7)
        self._state[_COMPARE_SHIFT] = 16 * (wiring.SPEAKER & 1)
        self._state[_DIVIDER_AT_1_HZ] = machine.freq() * _UNDIVIDED // _COUNTS
        self._ring: "Ring | None" = None
        self.full_level = machine.freq() // wiring.CARRIER_HZ  # the sample for 100% duty
        self._state[_CARRIER_TOP] = self.full_level - 1
        self._state[_TO_PIN] = self._state[_SLICE] + 4 * _COMPARE
        self._state[_TO_NOWHERE] = uctypes.addressof(self._state) + 4 * _NOWHERE
        self._state[_CHANNEL] = self._state[_TO_NOWHERE]

    def connect(self, ring: "Ring") -> None:
        """Play this ring's samples whenever there is no tone."""
        self._ring = ring
        self._state[_CHANNEL] = ring.channel_address
        self._set_afresh()

    def set_volume(self, step: int) -> None:
        """From 1 to 8, for the tones that start from now on."""
        self._state[_PULSE_AT_1024_HZ] = _PULSE_US[step - 1] * _COUNTS * 1024 // 1_000_000

    def on(self) -> None:
        self._amplifier(1)

    def off(self) -> None:
        self.end_tones()
        if self._ring:
            self._ring.stop()
        self._set_afresh()
        self._amplifier(0)

    def end_tones(self) -> None:
        for source in range(SOURCES):
            self.tone(source, 0)

    def _set_afresh(self) -> None:
        self._state[_HEARD] = _NO_NUMBER
        self.tone(0, 0)

    @micropython.viper
    def tone(self, source: int, hz: int) -> object:
        """Start a source's tone, or end it with 0."""
        interrupts = disable_irq()
        self.tone_in_interrupt(source, hz)
        enable_irq(interrupts)

    @micropython.viper
    def tone_in_interrupt(self, source: int, hz: int) -> object:
        """The same where nothing can break in. Masking interrupts would cost a press 10 µs."""
        state = ptr32(self._state)
        state[_LATEST] += 1
        state[_TONES + 2 * source] = state[_LATEST] if hz else 0
        state[_TONES + 2 * source + 1] = hz
        newest = hz = 0
        word = _TONES
        while word < state[_WORDS]:
            if state[word] > newest:
                newest = state[word]
                hz = state[word + 1]
            word += 2

        # `PWM.freq` would wait out the old tone's period, up to 5 ms, but a stopped slice takes
        # new settings at once. The period keeps its counts, and the divider sets the pitch.
        if newest != state[_HEARD]:
            state[_HEARD] = newest
            pwm = ptr32(state[_SLICE])
            channel = ptr32(state[_CHANNEL])
            control = channel[_CHANNEL_CONTROL]
            channel[_CHANNEL_CONTROL] = control & ~_ENABLED  # or a sample could land among these
            # The pin moves only on a count, so run a few fast ones to bring it low.
            pwm[_CONTROL] = 0
            pwm[_DIVIDER] = _UNDIVIDED
            pwm[_COMPARE] = 0
            pwm[_COUNTER] = 0
            pwm[_CONTROL] = 1
            pwm[_CONTROL] = 0
            if hz:
                pwm[_TOP] = _COUNTS - 1
                pwm[_DIVIDER] = (state[_DIVIDER_AT_1_HZ] + (hz >> 1)) // hz
                pulse = state[_PULSE_AT_1024_HZ] * hz >> 10
                if pulse > _COUNTS >> 1:
                    pulse = _COUNTS >> 1
                pwm[_COMPARE] = pulse << state[_COMPARE_SHIFT]
                pwm[_COUNTER] = _COUNTS - 1
                channel[_WRITE_ADDRESS] = state[_TO_NOWHERE]
            else:
                pwm[_TOP] = state[_CARRIER_TOP]
                channel[_WRITE_ADDRESS] = state[_TO_PIN]
            pwm[_CONTROL] = 1
            channel[_CHANNEL_CONTROL] = control
