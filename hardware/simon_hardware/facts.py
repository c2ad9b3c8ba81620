"""What is given: the firmware's wiring and sounds, and the bought parts' pins."""

import runpy
from types import SimpleNamespace

from simon_hardware.paths import HARDWARE

wiring = SimpleNamespace(**runpy.run_path(str(HARDWARE.parent / "firmware/simon/wiring.py")))

# Tests compare these with the firmware.
COLORS = ("green", "red", "yellow", "blue")  # in the order of each pad's pins
SIGNALS_HZ = (415, 310, 252, 209)
HIGH_TONE_HZ = 1600  # above every note of a tune

DEFAULT_VOLUME = 6
# The width of a tone's pulses, by volume step.
PULSE_US = {1: 5, 2: 9, 3: 15, 4: 25, 5: 41, 6: 68, 7: 115, 8: 7000}
SPEECH_LEVEL = 0.48  # the built-in voice at the default volume, against the top one
SPEECH_UNDER_SINE_DB = 10  # its lines against a full-scale 1 kHz sine, as the speaker gives them

# From the makers' documents, pin 1 first, counterclockwise from above.
PICO = (
    *("GP0", "GP1", "GND", "GP2", "GP3", "GP4", "GP5", "GND", "GP6", "GP7"),
    *("GP8", "GP9", "GND", "GP10", "GP11", "GP12", "GP13", "GND", "GP14", "GP15"),
    *("GP16", "GP17", "GND", "GP18", "GP19", "GP20", "GP21", "GND", "GP22", "RUN"),
    *("GP26", "GP27", "AGND", "GP28", "VREF", "3V3", "3V3_EN", "GND", "VSYS", "VBUS"),
)
DFPLAYER = (
    *("VCC", "RX", "TX", "DAC_R", "DAC_L", "SPK2", "GND", "SPK1"),
    *("IO1", "GND", "IO2", "ADKEY1", "ADKEY2", "USB+", "USB-", "BUSY"),
)
TPS2553 = ("IN", "GND", "EN", "FAULT", "ILIM", "OUT")
AMPLIFIER_MODULE = ("A+", "A-", "SD", "Vin", "GND")  # Adafruit's PAM8302, one row
TBD62783A = (*(f"I{n}" for n in range(1, 9)), "VCC", "GND", *(f"O{n}" for n in range(8, 0, -1)))


def tone_duty(volume: int, hz: float) -> float:
    return min(0.5, PULSE_US[volume] * hz / 1e6)
