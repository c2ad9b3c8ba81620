"""What the hardware takes from the firmware. The wiring is read from it; a test checks the rest."""

import runpy
from types import SimpleNamespace

from simon_hardware.paths import HARDWARE

wiring = SimpleNamespace(**runpy.run_path(str(HARDWARE.parent / "firmware/simon/wiring.py")))

COLORS = ("green", "red", "yellow", "blue")  # in the order of each pad's pins
SIGNALS_HZ = (415, 310, 252, 209)
HIGH_TONE_HZ = 1600  # above every note of a tune

DEFAULT_VOLUME = 6
DUTY_OF_VOLUME = {8: 0.5, 6: 0.25, 5: 0.17, 4: 0.11}  # of a tone, at the steps that are simulated
