"""Turns a netlist, and a timeline of what happens to it, into the lines of an ngspice deck."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from itertools import pairwise
from math import pi, sin
from pathlib import Path

from simon_hardware import HardwareError
from simon_hardware.facts import wiring
from simon_hardware.netlist import Netlist, Part

Steps = dict[float, float]  # from each time in seconds on, this level; zero before the first

MODELS = Path(__file__).with_name("models.lib").read_text(encoding="utf-8")
HIGH, RESET, LOW = 1.0, 0.0, -1.0
_SAMPLE_HZ = 16_000
_DEPTH = 0.99  # of the sine: short of full scale, so that no pulse has zero width

# The converter's and the amplifier's models are averaged, so a coil or a bead only resists.
_OHMS = {"L": 0.1, "FerriteBead_Small": 0.3}
_FUSE_OHMS = 0.2  # in the holder's lead, after it has once tripped
_LONGEST_EDGE = 10e-6
_CONTROLS = (
    *(wiring.SPEAKER, wiring.AMPLIFIER, wiring.VOICE_POWER),
    *(wiring.POWER_LATCH, wiring.POWER_BUTTON),
)
_LED_MODELS = {"green": "ingan", "blue": "ingan", "red": "algainp", "yellow": "algainp"}


@dataclass(frozen=True)
class Timeline:
    seconds: float
    power_button: Steps = field(default_factory=lambda: {0.005: 1, 0.025: 0})
    pins: dict[int, Steps] = field(default_factory=dict)
    usb_volts: Steps = field(default_factory=dict)
    asleep: Steps = field(default_factory=dict)
    voice_plays: Steps = field(default_factory=dict)
    short_siemens: Steps = field(default_factory=dict)  # from VSYS to ground
    polarity: int = 1  # of the cells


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


class Cells(Enum):
    """Their volts and their ohms."""

    FRESH = 4.8, 0.45
    USED = 3.9, 0.9
    LOW = 3.55, 1.5  # just past "Battery low."
    SPENT = 3.3, 1.5


def node(net: str) -> str:
    return "0" if net == "GND" else "n_" + re.sub(r"\W", "_", net)


def elements(parts: Netlist, cells: Cells | None, timeline: Timeline) -> Iterator[str]:
    for reference, part in parts.items():
        pins = [node(net) for net in part.nets.values()]
        match part.symbol, part.value:
            case "R" | "C" | "C_Polarized", value:
                yield f"{part.symbol[0]}{reference} {pins[0]} {pins[1]} {value.replace('M', 'Meg')}"
            case "L" | "FerriteBead_Small", _:
                yield f"R{reference} {pins[0]} {pins[1]} {_OHMS[part.symbol]}"
            case "D", model:
                yield f"{reference} {pins[1]} {pins[0]} {model}"
            case "LED", color if color in _LED_MODELS:
                yield f"X{reference} {pins[0]} {pins[1]} led_{_LED_MODELS[color]}"
            case "Q_PMOS_GSD", model:
                yield f"M{reference} {pins[2]} {pins[0]} {pins[1]} {model}"
            case "source_driver", model:
                for n in range(8):
                    yield f"X{reference}_{n} {pins[n]} {pins[17 - n]} {pins[8]} {pins[9]} {model}"
            case "SW_Push", "POWER":
                yield _source("pressed", timeline.power_button)
                yield f"Bon {pins[0]} {pins[1]} I = V({pins[0]}, {pins[1]}) * V(pressed)"
            case "Screw_Terminal_01x02", "3xAA":
                if cells:
                    volts, ohms = cells.value
                    yield _source("cells", {0: timeline.polarity * volts})
                    yield f"Rcells cells {pins[0]} {ohms + _FUSE_OHMS}"
            case "Screw_Terminal_01x02", "SPEAKER":
                yield f"Xspeaker {pins[0]} {pins[1]} speaker"
            case "DFPlayer_Mini", _:
                yield _source("plays", timeline.voice_plays)
                supply, line = (node(part.net(name)) for name in ("VCC", "DAC_L"))
                yield f"Xvoice {supply} {line} plays dfplayer"
            case "Pico", _:
                yield from _pico(part, parts, timeline)
            case "SW_Push" | "MountingHole" | "TestPoint", _:
                pass  # open
            case _, model if f".subckt {model} " in MODELS:
                yield f"X{reference} {' '.join(pins)} {model}"
            case _:
                raise HardwareError(f"The simulation has no model of {reference}.")


def _pico(pico: Part, parts: Netlist, timeline: Timeline) -> Iterator[str]:
    vbus, vsys, rail = (node(pico.net(name)) for name in ("VBUS", "VSYS", "3V3"))
    yield _source("asleep", timeline.asleep)
    yield f"Xpico {vbus} {vsys} {rail} asleep pico"
    yield _source("usb", timeline.usb_volts)
    yield f"Bcable usb {vbus} I = V(usb, {vbus}) / 0.3 * above(V(usb), 4)"
    yield _source("short", timeline.short_siemens)
    yield f"Bshort {vsys} 0 I = V({vsys}) * V(short)"
    yield f"Vpins {rail} iovdd 0"
    used = {net for part in parts.values() if part is not pico for net in part.nets.values()}
    for gpio in (*wiring.LIGHTS, *_CONTROLS):
        net, pulled_up = pico.net(f"GP{gpio}"), int(gpio == wiring.POWER_BUTTON)
        if net in used or gpio in _CONTROLS:
            yield _source(f"drive{gpio}", timeline.pins.get(gpio, {}))
            yield f"Xgp{gpio} {node(net)} iovdd drive{gpio} gpio pulled_up={pulled_up}"


def _source(name: str, steps: Steps) -> str:
    times = sorted(steps)
    edge = min([_LONGEST_EDGE, *((later - time) / 4 for time, later in pairwise(times))])
    points, level = ["0 0"], 0.0
    for time in times:
        points += [f"{time + edge:.10f} {level}", f"{time + 2 * edge:.10f} {steps[time]}"]
        level = steps[time]
    return f"V{name} {name} 0 PWL({' '.join(points)})"
