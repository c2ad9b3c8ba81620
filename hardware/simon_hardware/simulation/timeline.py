"""What happens to the circuit, and when."""

from dataclasses import dataclass, field
from math import pi, sin

from simon_hardware.firmware import wiring

Steps = dict[float, float]  # from each time in seconds on, this level; zero before the first

HIGH, RESET, LOW = 1.0, 0.0, -1.0
_SAMPLE_HZ = 16_000
_DEPTH = 0.99  # of the sine: short of full scale, so that no pulse has zero width


@dataclass(frozen=True)
class Timeline:
    seconds: float
    power_button: Steps = field(default_factory=lambda: {0.005: 1, 0.025: 0})
    pins: dict[int, Steps] = field(default_factory=dict)
    usb_volts: Steps = field(default_factory=dict)
    asleep: Steps = field(default_factory=dict)
    voice_plays: Steps = field(default_factory=dict)
    short_siemens: Steps = field(default_factory=dict)  # from VSYS to ground


def high_after_boot(*gpios: int) -> dict[int, Steps]:
    return {gpio: {0.03: HIGH} for gpio in gpios}


def tone(hz: float, start: float, periods: int, duty: float = 0.5) -> Steps:
    return _pulses(hz, start, [duty] * periods)


def spoken_sine(hz: float, start: float, seconds: float) -> Steps:
    """As the firmware plays speech: each sample sets the duty of a few periods of the carrier."""
    periods = range(round(seconds * wiring.CARRIER_HZ))
    samples = (period * _SAMPLE_HZ // wiring.CARRIER_HZ for period in periods)
    duties = [0.5 + _DEPTH / 2 * sin(2 * pi * hz * sample / _SAMPLE_HZ) for sample in samples]
    return _pulses(wiring.CARRIER_HZ, start, duties)


def _pulses(hz: float, start: float, duties: list[float]) -> Steps:
    steps: Steps = {}
    for period, duty in enumerate(duties):
        steps |= {start + period / hz: HIGH, start + (period + duty) / hz: LOW}
    return steps
