"""Turning on and off, USB, and what must do no harm: shorts and reversed cells."""

from collections.abc import Iterator

from simon_hardware.facts import wiring
from simon_hardware.simulation.deck import HIGH, LOW, RESET, Timeline
from simon_hardware.simulation.scenario import Figure, bridged, broken_by, changed, removed, rewired
from simon_hardware.simulation.spice import CELL_AMPS, Bench

_LATCH = wiring.POWER_LATCH
_BUTTON_VOLTS = f"v(U1:GP{wiring.POWER_BUTTON})"


@broken_by(removed("Q12"), changed(R14="1M"), bridged("+BATT", "/ON"), changed(R12="100"))
def latch(bench: Bench) -> Iterator[Figure]:
    """Cells in, POWER, a slow boot, a reset, off (asleep, the slowest case), POWER again."""
    timeline = Timeline(
        3,
        power_button={0.1: 1, 0.12: 0, 2.7: 1, 2.72: 0},
        pins={_LATCH: {0.6: HIGH, 0.8: RESET, 1.3: HIGH, 1.5: LOW, 2.6: RESET}},
        asleep={1.5: 1, 2.6: 0},
    )
    rail, pin = bench.run(timeline, "v(U1:3V3)", f"v(U1:GP{_LATCH})")
    yield Figure("3V3 after cells are put in", rail.during(0, 0.1).highest(), "V", most=0.1)
    held = min(rail.during(0.12, 1.5).lowest(), rail.during(2.72, 3).lowest())
    yield Figure("3V3 from a 20 ms tap on POWER, through boot and a reset", held, "V", least=3.2)
    yield Figure("GP12 in reset", pin.at(1.2), "V", most=3.6)
    off = rail.during(1.5, 2.7).last_above(1.6) - 1.5
    yield Figure("From GP12 low until the Pico is off for good", off, "ms", most=1000)


@broken_by(
    removed("D9"),
    rewired("D10", "1", "/POWER_BUTTON"),
    bridged("/POWER_BUTTON", "GND"),
    changed(R14="1M"),
    changed(R11="10M"),
)
def power_button(bench: Bench) -> Iterator[Figure]:
    """POWER is held, GP12 releases the latch, and the button is let go with a bounce."""
    timeline = Timeline(
        1.5,
        power_button={0.005: 1, 0.025: 0, 0.1: 1, 0.4: 0, 0.402: 1, 0.404: 0},
        pins={_LATCH: {0.03: HIGH, 0.2: LOW}},
        asleep={0.2: 1},
    )
    pin, rail = bench.run(timeline, _BUTTON_VOLTS, "v(U1:3V3)")
    yield Figure("GP13 while POWER is up", pin.at(0.09), "V", 2, 3.6)
    yield Figure("GP13 while POWER is down", max(pin.at(0.19), pin.at(0.39)), "V", most=0.8)
    yield Figure("3V3 1.1 s after a long press ends", rail.at(1.5), "V", most=0.5)


@broken_by(bridged("/POWER_BUTTON", "+BATT"))
def off(bench: Bench) -> Iterator[Figure]:
    timeline = Timeline(4, pins={_LATCH: {0.1: LOW}})
    current, pin = bench.run(timeline, CELL_AMPS, _BUTTON_VOLTS)
    yield Figure("From the cells, off", current.at(4), "µA", most=5)
    yield Figure("GP13, off", pin.at(4), "V", most=0.1)


@broken_by(
    bridged("+BATT", "/SWITCHED"), rewired("U3", "4", "unconnected"), bridged("+BATT", "/ON")
)
def short(bench: Bench) -> Iterator[Figure]:
    """A dead short in play, then POWER held down into it, and later an overload of 2 ohms."""
    timeline = Timeline(
        0.6,
        power_button={0.005: 1, 0.025: 0, 0.2: 1, 0.3: 0, 0.4: 1, 0.42: 0},
        pins={_LATCH: {0.03: HIGH, 0.15: RESET, 0.43: HIGH}},
        short_siemens={0.1: 50, 0.35: 0, 0.45: 0.5},
    )
    drops = ("v(U3:IN) - v(U3:OUT)", "v(Q9:D) - v(Q9:S)", "v(Q10:D) - v(Q10:S)")
    heats = (f"abs(({drop}) * i(vcells))" for drop in drops)
    current, limiter, *mosfets = bench.run(timeline, CELL_AMPS, *heats)
    hottest = max(mosfet.during(0.22, 0.3).mean() for mosfet in mosfets)
    energy = limiter.during(0.1, 0.2).mean() * 0.1
    peak = current.during(0.1, 0.35).highest()
    yield Figure("VSYS shorted: from the cells, at most", peak, "mA", most=1000)
    yield Figure("VSYS shorted: heat in U3 until the toy is off", energy, "mJ", most=50)
    yield Figure("VSYS shorted, POWER held: heat in Q9 or Q10", hottest, "mW", most=700)
    after = max(current.during(0.15, 0.2).highest(), current.during(0.5, 0.6).highest())
    yield Figure("From the cells, 50 ms after a short or a 2 Ω overload", after, "mA", most=1)


@broken_by(bridged("/CELLS", "+BATT"), bridged("/CELLS", "VSYS"))
def reversed_cells(bench: Bench) -> Iterator[Figure]:
    """POWER is held throughout, first without USB and then with it."""
    timeline = Timeline(0.2, {0.005: 1}, {_LATCH: {0.15: HIGH}}, usb_volts={0.1: 5.25}, polarity=-1)
    current, supply = bench.run(timeline, f"abs({CELL_AMPS})", "v(U3:IN)")
    yield Figure("Reversed cells: U3's supply", supply.at(0.09), "V", least=-0.3)
    steady = max(current.at(time) for time in (0.09, 0.14, 0.2))
    yield Figure("Reversed cells: their current", steady, "mA", most=1)


@broken_by(rewired("Q10", "1", "GND"), rewired("U3", "3", "GND"))
def usb_with_cells(bench: Bench) -> Iterator[Figure]:
    """USB arrives with the toy on; GP12 releases the latch and takes it again; USB leaves."""
    timeline = Timeline(
        0.5, pins={_LATCH: {0.03: HIGH, 0.2: LOW, 0.3: HIGH}}, usb_volts={0.1: 5.25, 0.4: 0}
    )
    current, rail = bench.run(timeline, CELL_AMPS, "v(U1:3V3)")
    charge = max(0, -current.during(0.11, 0.19).mean(), -current.during(0.25, 0.29).mean())
    yield Figure("Into the cells from 5.25 V USB", charge, "µA", most=1)
    yield Figure("3V3 as USB comes and goes", rail.during(0.11, 0.5).lowest(), "V", least=3.2)


SCENARIOS = (latch, power_button, off, short, reversed_cells, usb_with_cells)
