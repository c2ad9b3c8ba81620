"""The breadboard build, traced from its holes, on USB."""

from collections.abc import Iterator

from simon_hardware.breadboard.netlist import trace
from simon_hardware.firmware import wiring
from simon_hardware.simulation.loads import led_currents
from simon_hardware.simulation.scenario import Figure, broken_by, changed, only
from simon_hardware.simulation.sound import spoken_figures
from simon_hardware.simulation.spice import Bench
from simon_hardware.simulation.timeline import Timeline, high_after_boot

_USB_VOLTS = 4.75


@broken_by(changed(R1="1", R2="47", R4="1", R5="1", R8="1"), runs=only(None), circuit=trace())
def lights(bench: Bench) -> Iterator[Figure]:
    pins = high_after_boot(*wiring.LIGHTS, wiring.SPEAKER)
    total, leds = led_currents(bench, Timeline(0.05, pins=pins, usb_volts={0: _USB_VOLTS}))
    for kind, current in leds:
        yield Figure(f"Breadboard: a {kind} light", current.at(0.05), "mA", 1.5, 8)
    yield Figure("Breadboard: all pins together", total.at(0.05), "mA", most=50)


@broken_by(changed(R11="300"), changed(R10="100"), runs=only(None), circuit=trace("sound"))
def speech(bench: Bench) -> Iterator[Figure]:
    return spoken_figures("Breadboard, the Pico's voice", bench, _USB_VOLTS)


SCENARIOS = (lights, speech)
