"""What the lights and the voice chip take from the supply, and how long the cells then last."""

import re
from collections.abc import Iterator
from statistics import mean

from simon_hardware.facts import DEFAULT_VOLUME, SIGNALS_HZ, tone_duty, wiring
from simon_hardware.netlist import Netlist, Part
from simon_hardware.simulation.deck import HIGH, LOW, Cells, Timeline, high_after_boot, tone
from simon_hardware.simulation.scenario import Figure, bridged, broken_by, changed, removed, rewired
from simon_hardware.simulation.spice import CELL_AMPS, UNTIL_LOW, Bench, Trace
from simon_hardware.tables import markdown

_AWAKE = high_after_boot(wiring.POWER_LATCH, wiring.AMPLIFIER)
_VOICE_ON = high_after_boot(wiring.VOICE_POWER)
_LOCKOUT_VOLTS = 2.45  # U3 may open below this
_LED_MA = {"green or blue": (1.2, 5), "red or yellow": (4, 18)}  # each is rated for 20 or more

# Means over `simon demo` of the five main games, seeds 1 to 3.
_TONE_SHARE, _LIGHTS_LIT = 0.31, 0.54
# Assumed: speech takes this share of the time, at this part of a tone's power (7 dB down).
_SPEECH_SHARE, _SPEECH_POWER = 0.25, 0.2
# Assumed for alkaline AA cells at 50 mA: to 1.17 V each, and to 1.1 V each.
_MAH_TO_WARNING, _MAH_TO_SPENT = 1800, 2300
_LEAST_HOURS = 40  # at the default volume


def _corroded(parts: Netlist) -> Netlist:
    """20 ohms in the way of the cells."""
    crust = Part("20", "R", "", {}, {}, {"1": "contact", "2": "/CELLS"})
    return rewired("J1", "1", "contact")(parts) | {"crust": crust}


def _overdriven(parts: Netlist) -> Netlist:
    """Each resistor in series with an LED is 22 ohms."""
    return changed(**{ref: "22" for ref in parts if re.fullmatch(r"R\d{3}", ref)})(parts)


def led_currents(bench: Bench, timeline: Timeline) -> tuple[Trace, list[tuple[str, Trace]]]:
    """What all pins give together, and each light's kind and current."""
    leds = {ref: part.value for ref, part in bench.parts.items() if part.symbol == "LED"}
    total, *currents = bench.run(timeline, "i(vpins)", *(f"i(v.x{ref}.vshift)" for ref in leds))
    kinds = ("green or blue" if c in ("green", "blue") else "red or yellow" for c in leds.values())
    return total, list(zip(kinds, currents, strict=True))


@broken_by(
    changed(R101="10k", R201="1k"), changed(R1="100"), bridged("/SINK1", "GND"), without="U2"
)
def lights(bench: Bench) -> Iterator[Figure]:
    """Dark through a reset, then all eight at once."""
    timeline = Timeline(0.06, pins=_AWAKE | {pin: {0.04: HIGH} for pin in wiring.LIGHTS})
    total, leds = led_currents(bench, timeline)
    for kind, current in leds:
        yield Figure(f"A {kind} LED", current.at(0.06), "mA", *_LED_MA[kind])
    dark = max(current.at(0.035) for _, current in leds)
    yield Figure("A light while its pin is in reset", dark, "µA", most=5)
    yield Figure("All pins together, with every light on", total.at(0.06), "mA", most=15)


@broken_by(changed(R15="10k", R16="33k"), cells=[Cells.FRESH], without="U1|U2")
def first_power_up(bench: Bench) -> Iterator[Figure]:
    """The soldering guide's test, with no modules. New cells are the likeliest to hide a fault."""
    boosted, vsys = bench.run(Timeline(0.1), "v(U4:VOUT)", "v(U4:VIN)")
    yield Figure("VBOOST at the first power-up", boosted.at(0.1), "V", 5, 5.45)
    yield Figure("VBOOST above VSYS, on fresh cells", boosted.at(0.1) - vsys.at(0.1), "V", 0.1)


@broken_by(bridged("VBOOST", "/VDIODE"), changed(R15="28.7k"), cells=[None])
def usb_alone(bench: Bench) -> Iterator[Figure]:
    """With no cells, on the most that USB may give."""
    timeline = Timeline(0.1, {}, _AWAKE | _VOICE_ON, usb_volts={0: 5.25})
    supply, rise = bench.run(timeline, "v(U2:VCC)", "v(U4:VOUT) - v(U4:VIN)")
    yield Figure("VBOOST above VSYS, on 5.25 V USB", rise.at(0.1), "V", 0)
    yield Figure("The voice chip's supply, on 5.25 V USB", supply.at(0.1), "V", 3.2, 5)


@broken_by(
    bridged("VBOOST", "/VVOICE"), changed(C6="2200u", R17="10k"), _corroded, changed(R15="47k")
)
def voice_switch(bench: Bench) -> Iterator[Figure]:
    timeline = Timeline(0.8, pins={wiring.VOICE_POWER: {0.1: HIGH, 0.2: LOW}})
    battery, supply = bench.run(timeline, "v(U3:IN)", "v(U2:VCC)")
    yield Figure("Voice supply until GP11 rises", supply.during(0, 0.1).highest(), "V", most=0.3)
    yield Figure("Voice supply, idle", supply.at(0.19), "V", 3.2, 5)
    dip = battery.during(0.1, 0.2).lowest()
    yield Figure("U3's supply as the voice chip is turned on", dip, "V", least=_LOCKOUT_VOLTS)
    drained = supply.during(0.2, 0.8).last_above(0.5) - 0.2
    yield Figure("From GP11 low until the voice supply is under 0.5 V", drained, "ms", most=100)


@broken_by(changed(R17="2M"), _overdriven, _corroded, cells=UNTIL_LOW, without="")
def full_load(bench: Bench) -> Iterator[Figure]:
    """Eight lights with the loudest tone; with the voice chip speaking; then two with both."""
    pins = _AWAKE | _VOICE_ON | {pin: {0.05: HIGH, 0.09: LOW} for pin in wiring.LIGHTS}
    pins |= {pin: {0.05: HIGH} for pin in wiring.LIGHTS[::4]}
    pins[wiring.SPEAKER] = tone(415, 0.05, 8) | tone(415, 0.09, 8)
    timeline = Timeline(0.11, pins=pins, voice_plays={0.07: 1})
    traces = bench.run(timeline, "v(U2:VCC)", "v(U3:IN)", CELL_AMPS)
    voice, battery, current = (trace.during(0.05, 0.11) for trace in traces)
    yield Figure("Full load: the voice chip's supply", voice.lowest(), "V", least=3.2)
    yield Figure("Full load: U3's supply", battery.lowest(), "V", least=_LOCKOUT_VOLTS)
    yield Figure("Full load: from the cells", current.highest(), "mA", most=700)


@broken_by(removed("U2"), cells=[Cells.LOW])
def low_cells(bench: Bench) -> Iterator[Figure]:
    """Shows that these cells are ones on which the firmware warns."""
    (vsys,) = bench.run(Timeline(0.06, pins=_AWAKE | _VOICE_ON), "v(U1:VSYS)")
    yield Figure("VSYS between games, on low cells", vsys.at(0.06), "V", most=3.45)


@broken_by(_corroded, cells=[Cells.SPENT], without="U2")
def spent_cells(bench: Bench) -> Iterator[Figure]:
    """Play goes on after the warning: a signal on both pads at top volume, with no voice chip."""
    pins = _AWAKE | {pin: {0.04: HIGH} for pin in wiring.LIGHTS[::4]}
    timeline = Timeline(0.06, pins=pins | {wiring.SPEAKER: tone(415, 0.04, 8)})
    (battery,) = bench.run(timeline, "v(U3:IN)")
    lowest = battery.during(0.04, 0.06).lowest()
    yield Figure("U3's supply in play, on spent cells", lowest, "V", least=_LOCKOUT_VOLTS)


def _currents(bench: Bench, volume: int) -> tuple[float, float, float]:
    """Idle, and what the average light and a tone each add."""
    starts = {hz: 0.1 + 0.025 * n for n, hz in enumerate(SIGNALS_HZ)}
    speaker = {0.03: LOW}
    for hz, start in starts.items():
        speaker |= tone(hz, start, int(hz * 0.024), tone_duty(volume, hz))
    pins = _AWAKE | {pin: {0.07: HIGH, 0.09: LOW} for pin in wiring.LIGHTS[:4]}
    pins[wiring.SPEAKER] = speaker
    (current,) = bench.run(Timeline(0.2, pins=pins), CELL_AMPS)
    idle = current.at(0.069)
    tones = (current.during(start + 2 / hz, start + 4 / hz).mean() for hz, start in starts.items())
    return idle, (current.at(0.089) - idle) / 4, mean(tones) - idle


def _playing_ma(idle: float, light: float, sound: float) -> float:
    sound_share = _TONE_SHARE + _SPEECH_SHARE * _SPEECH_POWER
    return (idle + _LIGHTS_LIT * light + sound_share * sound) * 1e3


@broken_by(_overdriven, cells=[Cells.USED], without="U2")
def play_time(bench: Bench) -> Iterator[Figure]:
    """An estimate, without the voice chip."""
    hours = _MAH_TO_SPENT / _playing_ma(*_currents(bench, DEFAULT_VOLUME))
    yield Figure("Play until the cells are spent", hours, "h", least=_LEAST_HOURS)


def play_time_table(board: Netlist) -> list[str]:
    bench = play_time.benches(board)[0]
    rows = []
    for step in (8, 7, DEFAULT_VOLUME, 1):
        currents = _currents(bench, step)
        playing = _playing_ma(*currents)
        cells = [f"{amps * 1e3:.0f} mA" for amps in (*currents, playing / 1e3)]
        cells += [f"{mah / playing:.0f} h" for mah in (_MAH_TO_WARNING, _MAH_TO_SPENT)]
        is_default = step == DEFAULT_VOLUME
        volume = f"**{step}, the default**" if is_default else step
        rows.append((volume, *cells, f"≥ {_LEAST_HOURS} h" if is_default else "none"))
    header = ("Volume", "Idle", "A light adds", "A tone adds", "Play")
    return markdown((*header, 'To "Battery low."', "To spent", "Limit"), rows)


SCENARIOS = (lights, first_power_up, usb_alone, voice_switch, full_load, low_cells, spent_cells)
