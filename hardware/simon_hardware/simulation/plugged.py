"""The breadboard and the arcade box, traced from their holes and wires, on USB."""

from collections.abc import Iterator
from dataclasses import replace
from math import pi

from simon_hardware.breadboard.build import trace
from simon_hardware.breadboard.layouts import ARCADE, BREADBOARD
from simon_hardware.facts import DEFAULT_VOLUME, HIGH_TONE_HZ, SIGNALS_HZ, tone_duty, wiring
from simon_hardware.simulation.deck import HIGH, LOW, Timeline, high_after_boot, spoken_sine, tone
from simon_hardware.simulation.loads import led_currents
from simon_hardware.simulation.scenario import Figure, bridged, broken_by, changed, rewired
from simon_hardware.simulation.sound import SPEAKER_VOLTS, dba_at_50_cm, impurity, spectrum
from simon_hardware.simulation.spice import Bench, Trace

_LOW_USB, _HIGH_USB = 4.75, 5.25
_START = 0.03

_DRIVER = trace(ARCADE)["U2"]
_FUSED = _DRIVER.net("VCC")

# All assumed. A cap has two LEDs, passes half of their light, and is 24 mm across.
_CANDELAS_PER_AMP = 5
_LIT_CD_PER_M2_AMP = 2 * _CANDELAS_PER_AMP * 0.5 / (pi * 0.012**2)
_DARK_CD_PER_M2 = 300 * 0.3 / pi  # a cap that throws back 30% of a room's 300 lux


@broken_by(changed(R1="1", R2="47", R4="1", R5="1", R8="1"), build=BREADBOARD)
def lights(bench: Bench) -> Iterator[Figure]:
    pins = high_after_boot(*wiring.LIGHTS, wiring.SPEAKER)
    total, leds = led_currents(bench, Timeline(0.05, pins=pins, usb_volts={0: _LOW_USB}))
    for kind, current in leds:
        yield Figure(f"A {kind} light", current.at(0.05), "mA", 1.5, 8)
    yield Figure("All pins together", total.at(0.05), "mA", most=50)


def _levels(bench: Bench) -> Iterator[Figure]:
    """With the amplifier's trimmer fully up."""

    def heard(hz: int, duty: float | None = None) -> Trace:
        """The eighth period of a tone, or with no duty of a spoken sine."""
        steps = tone(hz, _START, 8, duty) if duty else spoken_sine(hz, _START, 8 / hz)
        end = _START + 8 / hz
        pins = {wiring.SPEAKER: {0.02: LOW} | steps}
        (volts,) = bench.run(Timeline(end, pins=pins, usb_volts={0: _LOW_USB}), SPEAKER_VOLTS)
        return volts.during(end - 1 / hz, end)

    for hz in SIGNALS_HZ:
        level = dba_at_50_cm(*spectrum(heard(hz, tone_duty(DEFAULT_VOLUME, hz))))
        yield Figure("A signal at the default volume, at 50 cm", level, "dBA", 60, 75)
    level = dba_at_50_cm(*spectrum(heard(HIGH_TONE_HZ, 0.5)))
    yield Figure("The loudest tone, at 50 cm", level, "dBA", most=80)
    voice = heard(1000)
    yield Figure("The Pico's voice, at 50 cm", dba_at_50_cm(*spectrum(voice)), "dBA", 72, 80)
    yield Figure("The Pico's voice: distortion and noise", impurity(voice), "%", most=5)


def _full_load(usb_volts: float) -> Timeline:
    """Waiting, then all eight lights with the loudest signal, and asleep from 60 ms."""
    pins = {pin: {0.03: HIGH, 0.06: LOW} for pin in wiring.LIGHTS}
    pins[wiring.SPEAKER] = tone(max(SIGNALS_HZ), 0.03, 12)
    return Timeline(0.08, pins=pins, usb_volts={0: usb_volts}, asleep={0.06: 1})


@broken_by(
    changed(U2="darlington"), bridged(_FUSED, _DRIVER.net("O1")), changed(R4="10"), build=ARCADE
)
def lamps(bench: Bench) -> Iterator[Figure]:
    for usb_volts in (_LOW_USB, _HIGH_USB):
        for kind, current in led_currents(bench, _full_load(usb_volts))[1]:
            amps = current.during(0.04, 0.05).mean()
            yield Figure(f"Each LED of a {kind} button", amps, "mA", 2, 10)
            gain = amps * _LIT_CD_PER_M2_AMP / _DARK_CD_PER_M2
            yield Figure("How much brighter a cap gets, indoors", gain, "%", least=75)
            yield Figure("An LED that should be dark", current.at(0.025), "µA", most=5)


@broken_by(bridged(_FUSED, "GND"), build=ARCADE)
def usb(bench: Bench) -> Iterator[Figure]:
    (current,) = bench.run(_full_load(_HIGH_USB), "-i(vusb)")
    peak = current.during(0.03, 0.06).highest()
    yield Figure("From USB at full load, at its peak", peak, "mA", most=500)
    yield Figure("From USB, waiting", current.at(0.025), "mA", most=40)
    yield Figure("From USB, asleep", current.at(0.08), "mA", most=10)


@broken_by(rewired("SW1", "2", _FUSED), build=ARCADE)
def pins(bench: Bench) -> Iterator[Figure]:
    """With the buttons up, and then with all of them down."""
    gpios = (*wiring.BUTTONS, *wiring.LIGHTS, wiring.SPEAKER)
    probes = [f"v(U1:GP{gpio})" for gpio in gpios]
    switches = {ref: part for ref, part in bench.parts.items() if part.symbol == "SW_Push"}
    dead = bridged(bench.parts["U1"].net("3V3"), "GND")
    for ohms in ("1G", "0.1"):
        parts = bench.parts | {
            ref: replace(part, symbol="R", value=ohms) for ref, part in switches.items()
        }
        for name, circuit, most in (
            ("The most on any pin", parts, 3.6),
            ("The same, with the Pico's 3.3 V dead", dead(parts), 0.3),
        ):
            traces = replace(bench, parts=circuit).run(_full_load(_HIGH_USB), *probes)
            yield Figure(name, max(volts.highest() for volts in traces), "V", most=most)


_BREADBOARD_SOUND = broken_by(changed(R10="560", R11="10k"), build=BREADBOARD.until("sound"))
_ARCADE_SOUND = broken_by(changed(R2="560", R3="10k"), build=ARCADE.until("sound"))
OF_BREADBOARD = (lights, _BREADBOARD_SOUND(_levels))
OF_ARCADE = (lamps, usb, pins, _ARCADE_SOUND(_levels))
