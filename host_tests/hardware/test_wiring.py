"""Each of the firmware's pins leads to the right part, in each of the three builds."""

from collections import Counter

import pytest
from simon_hardware import facts
from simon_hardware.breadboard.build import Hole, trace
from simon_hardware.breadboard.layouts import ARCADE, BREADBOARD

from simon_tools.common.facts import COLOR_NAMES, button_name, wiring


@pytest.fixture(
    scope="module", params=[None, BREADBOARD, ARCADE], ids=["schematic", "breadboard", "arcade"]
)
def circuit(request, parts):
    return trace(request.param) if request.param else parts


def gpio(circuit, number):
    return circuit["U1"].net(f"GP{number}")


def only(circuit, symbol, net):
    (part,) = (p for p in circuit.values() if p.symbol == symbol and net in p.nets.values())
    return part


def across(part, net):
    (other,) = set(part.nets.values()) - {net}
    return other


def through_resistor(circuit, net):
    return across(only(circuit, "R", net), net)


@pytest.mark.parametrize("key", range(8))
def test_a_button_grounds_its_pin(circuit, key):
    pin = gpio(circuit, wiring.BUTTONS[key])
    button = only(circuit, "SW_Push", pin)
    assert button.value == COLOR_NAMES[key % 4]
    assert across(button, pin) == circuit["U1"].net("GND")


@pytest.mark.parametrize("key", range(8))
def test_a_high_pin_lights_its_color_on_the_breadboard(key):
    circuit = trace(BREADBOARD)
    anode = through_resistor(circuit, gpio(circuit, wiring.LIGHTS[key]))
    led = only(circuit, "LED", anode)
    assert led.value == COLOR_NAMES[key % 4]
    assert led.nets == {"1": "GND", "2": anode}


@pytest.mark.parametrize("key", range(8))
def test_a_high_pin_lights_its_color_through_a_transistor(parts, key):
    pin = gpio(parts, wiring.LIGHTS[key])
    base = through_resistor(parts, pin)
    driver = only(parts, "Q_NPN_BEC", base)
    assert (driver.net("B"), driver.net("E")) == (base, "GND")
    leds, cathodes = [], [driver.net("C")]
    for net in cathodes:  # which grows along each string
        above = [p for p in parts.values() if p.symbol == "LED" and p.net("K") == net]
        assert above or through_resistor(parts, net) == "VBOOST"
        leds += above
        cathodes += [led.net("A") for led in above]
    assert [led.value for led in leds] == [COLOR_NAMES[key % 4]] * 4


@pytest.mark.parametrize("pin", "12")
def test_each_speaker_wire_is_filtered(parts, pin):
    wire = parts["J2"].nets[pin]
    assert across(only(parts, "FerriteBead_Small", wire), wire) in parts["U6"].nets.values()
    assert across(only(parts, "C", wire), wire) == "GND"


def neighbors(circuit, symbol, net):
    found = (p for p in circuit.values() if p.symbol == symbol and net in p.nets.values())
    return {across(part, net) for part in found}


def amplifier_inputs(circuit):
    (amplifier,) = (p for p in circuit.values() if p.value.startswith("PAM8302"))
    pins = "12" if amplifier.symbol == "amplifier_module" else "34"
    return {amplifier.nets[pin] for pin in pins}


def test_the_sound_pin_reaches_the_amplifier_through_the_filter(circuit):
    pin = gpio(circuit, wiring.SPEAKER)
    first = through_resistor(circuit, pin)
    (second,) = neighbors(circuit, "R", first) - {pin}
    assert neighbors(circuit, "C", first) == {"GND"}
    assert "GND" in neighbors(circuit, "C", second) & neighbors(circuit, "R", second)
    assert neighbors(circuit, "C", second) - {"GND"} < amplifier_inputs(circuit)


@pytest.mark.parametrize("circuit", [None, BREADBOARD], indirect=True)
def test_the_voice_chip_is_on_its_pins(circuit):
    chip = circuit["U2"]
    assert through_resistor(circuit, gpio(circuit, wiring.VOICE_TX)) == chip.net("RX")
    assert gpio(circuit, wiring.VOICE_RX) == chip.net("TX")
    assert gpio(circuit, wiring.VOICE_BUSY) == chip.net("BUSY")
    assert chip.net("GND") == circuit["U1"].net("GND")
    (coupled,) = neighbors(circuit, "C", through_resistor(circuit, chip.net("DAC_L"))) - {"GND"}
    assert coupled in amplifier_inputs(circuit)


def test_only_grounds_are_shared_among_the_picos_pins(circuit):
    pico = circuit["U1"]
    nets = [net for pin, net in pico.nets.items() if not pico.pin_names[pin].endswith("GND")]
    assert len({*nets, pico.net("GND")}) == len(nets) + 1


def test_the_modules_have_their_data_sheets_pins(parts):
    assert tuple(parts["U1"].pin_names.values()) == facts.PICO
    assert tuple(parts["U2"].pin_names.values()) == facts.DFPLAYER
    assert tuple(parts["U3"].pin_names.values()) == facts.TPS2553


def test_the_power_pins_reach_their_switches(parts):
    assert through_resistor(parts, gpio(parts, wiring.POWER_LATCH)) == "/HOLD"
    assert gpio(parts, wiring.VOICE_POWER) == parts["U5"].net("EN")
    assert parts["U5"].net("OUT") == parts["U2"].net("VCC")
    assert through_resistor(parts, gpio(parts, wiring.AMPLIFIER)) == parts["U6"].net("~{SD}")
    diode = only(parts, "D", gpio(parts, wiring.POWER_BUTTON))
    assert across(parts["SW9"], diode.net("K")) == "GND"


def test_the_breadboard_powers_both_modules_from_vsys():
    circuit = trace(BREADBOARD)
    amplifier = dict(zip(facts.AMPLIFIER_MODULE, circuit["A1"].nets.values(), strict=False))
    assert circuit["U2"].net("VCC") == amplifier["Vin"] == circuit["U1"].net("VSYS")
    assert amplifier["GND"] == amplifier["A-"] == "GND"


def test_the_breadboard_talks_before_it_has_a_voice_chip():
    assert {"A1", "U2"} & set(trace(BREADBOARD.until("sound"))) == {"A1"}


@pytest.mark.parametrize("pad", ["naboo", "trade"])
def test_a_breadboard_light_stands_straight_beyond_its_button(pad):
    buttons, lights = (
        [item for item in BREADBOARD.items if (item.stage, item.kind) == (pad, kind)]
        for kind in ("button", "led")
    )
    for button, light in zip(buttons, lights, strict=True):
        left, right = (hole.column for hole in button.holes)
        assert [hole.row for hole in light.holes] == ["j", "="]  # the player is at row a
        assert left < light.holes[0].column < right


@pytest.mark.parametrize("build", [BREADBOARD, ARCADE], ids=lambda build: build.name)
def test_each_hole_and_screw_is_free_and_used_once(build):
    used = Counter(hole for item in build.items for hole in item.holes)
    for module in build.modules:
        near, far = "bi" if module.board.kind == "screws" else module.rows
        rows = [row for row in "abcdefghij" if near <= row <= far]
        columns = {module.hole(pin).column for pin in range(1, len(module.pins) + 1)}
        used.update(Hole(module.board, row, column) for row in rows for column in columns)
    for first, *_, last in (item.holes for item in build.items if item.kind == "amplifier"):
        columns = range(first.column - 1, last.column + 2)
        used.update(Hole(first.board, row, column) for row in "dfghij" for column in columns)
    # A plug's socket has its lead behind it, and takes one jumper.
    assert [hole for hole, n in used.items() if n != 1 + (hole.board.kind == "plugs")] == []


def test_each_pad_is_built_on_its_own_board():
    for item in BREADBOARD.items:
        assert {hole.board.name for hole in item.holes} <= {"main", item.stage}


def reached(circuit, net):
    """Every net that current can get to through two-legged parts, short of ground."""
    nets = {net}
    for _ in circuit:
        for legs in (set(part.nets.values()) for part in circuit.values() if len(part.nets) == 2):
            nets |= legs - {"GND"} if legs & nets else set()
    return nets


@pytest.mark.parametrize("key", range(8))
def test_a_high_pin_lights_the_arcade_button_of_its_own_switch(key):
    circuit = trace(ARCADE)
    driver, pin = circuit["U2"], gpio(circuit, wiring.LIGHTS[key])
    (channel,) = (n for n in range(1, 9) if driver.net(f"I{n}") == pin)
    nets = reached(circuit, driver.net(f"O{channel}"))
    leds = [p for p in circuit.values() if p.symbol == "LED" and p.nets["2"] in nets]
    assert [led.value for led in leds] == [COLOR_NAMES[key % 4]] * 2
    assert "GND" in {led.nets["1"] for led in leds}

    def key_wired_to(hole):
        (wire,) = (item for item in ARCADE.items if hole in item.holes)
        return wire.key

    pico, chip = ARCADE.modules
    ends = pico.tap(f"GP{wiring.BUTTONS[key]}"), chip.tap(f"I{channel}"), chip.tap(f"O{channel}")
    assert set(map(key_wired_to, ends)) == {button_name(key)}


def test_the_arcades_5_v_goes_through_its_fuse_to_the_driver_and_the_speaker_alone():
    circuit = trace(ARCADE)
    vbus, fused = circuit["U1"].net("VBUS"), circuit["U2"].net("VCC")
    assert reached(circuit, vbus) == {vbus, fused} == set(circuit["F1"].nets.values())
    on_fused = {name for name, part in circuit.items() if fused in part.nets.values()}
    assert on_fused == {"F1", "U2", "A1"}
    assert circuit["U2"].net("GND") == circuit["A1"].nets["5"] == "GND"


def test_two_packs_of_jumpers_have_the_arcades_colors():
    assert max(Counter(item.value for item in ARCADE.items if item.kind == "wire").values()) <= 8
