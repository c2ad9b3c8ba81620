"""Which leg or wire goes in which hole, screw terminal or plug.

The breadboard build has a full-size main board, and a half-size one for each pad. The main board's
rails are not used, because some makers split them in the middle.

The arcade box switches its lights on their high side, so a wire to the lid has 5 V only while lit.
"""

from collections.abc import Iterator
from functools import partial

from simon_hardware import facts
from simon_hardware.breadboard.build import Board, Build, Hole, Item, Module
from simon_hardware.facts import COLORS, wiring

_MAIN = Board("main", "breadboard", 0, 63)
_NABOO = Board("naboo", "breadboard", 24j, 30, title="Naboo pad")
_TRADE = Board("trade", "breadboard", 31 - 24j, 30, -1, "Trade Federation pad")
_PICO = Module("naboo", "Pico", "Pico", facts.PICO, _MAIN, 1)
_VOICE = Module("voice", "DFPlayer", "DFPlayer_Mini", facts.DFPLAYER, _MAIN, 48)

_SCREWS = Board("screws", "screws", 0, 20)
_HOLES = Board("holes", "breadboard", 30, 30)
_SWITCHES = (
    Board("naboo", "plugs", -8 + 23j, 36, title="Naboo"),
    Board("trade", "plugs", 32 - 23j, 36, -1, "Trade Federation"),
)
_LIGHTS = (
    Board("naboo_lights", "plugs", 34 - 29j, 36, -1, "Naboo"),
    Board("trade_lights", "plugs", 72 - 29j, 36, -1, "Trade Federation"),
)
_BOXED = Module("sound", "Pico", "Pico", facts.PICO, _SCREWS, 1)
_DRIVER = Module("driver", "TBD62783A", "source_driver", facts.TBD62783A, _HOLES, 3, "ef")
# One ground screw feeds the rails, which leaves too few for the last switch.
_SWITCH_GROUNDS = (*map(_BOXED.tap, (3, 8, 13, 18, 23, 28, 33)), Hole(_HOLES, "=", 2))


def _sound_filter(board: Board, column: int) -> list[Item]:
    """From GP15 in that column to the amplifier 13 further on. Its ground is 7 further on."""
    return [
        Item("sound", kind, value, board.holes(names, column))
        for kind, value, names in (
            ("resistor", "1k", "b0 b4"),
            ("resistor", "10k", "e4 e10"),
            ("resistor", "560", "d7 d10"),  # sets the loudest that the toy can be
            ("capacitor", "22n", "c4 c7"),
            ("capacitor", "22n", "b7 b10"),
            ("capacitor", "100n", "c10 c13"),
        )
    ]


def _pad(pad: Board, ground: int, buttons: tuple[int, ...], lights: tuple[int, ...]) -> list[Item]:
    by_usb, other_end = (1, 30)[:: pad.direction]
    items = [
        Item(pad.name, "wire", "black", (_PICO.tap(ground), Hole(pad, "=", by_usb)), "ground"),
        Item(pad.name, "wire", "black", pad.holes("=0 -0", other_end), "ground"),
    ]
    for color, n, button, light in zip(COLORS, (3, 10, 17, 24), buttons, lights, strict=True):
        item = partial(Item, pad.name, key=color)
        ohms = "100" if color in ("green", "blue") else "330"
        to_button, to_light = pad.holes("j0 j4", n)
        items += [
            # Wired at opposite corners, a four-legged button works whichever way it is turned.
            item("button", color, pad.holes("f0 e2", n), "Button, opposite legs"),
            item("wire", color, (_PICO.tap(f"GP{button}"), to_button), "Its wire"),
            item("wire", "black", pad.holes("a2 -2", n), "Its ground"),
            item("wire", color, (_PICO.tap(f"GP{light}"), to_light), "The light's wire"),
            item("resistor", ohms, pad.holes("i4 i1", n), "Resistor"),
            # Beyond its button, where the hand does not cover it.
            item("led", color, pad.holes("j1 =1", n), "LED, long leg first"),
        ]
    return items


def _wire(stage: str, color: str, purpose: str, *ends: Hole | str) -> Item:
    holes = tuple(_MAIN.holes(end)[0] if isinstance(end, str) else end for end in ends)
    return Item(stage, "wire", color, holes, purpose)


BREADBOARD = Build(
    "breadboard",
    {
        "naboo": (-4, -9, 34, 36),
        "trade": (-4, -36, 34, 9),
        "sound": (-4, -21, 46, 13),
        "voice": (-4, -21, 66, 15),
    },
    (_PICO, _VOICE),
    [
        *_pad(_NABOO, 3, wiring.BUTTONS[:4], wiring.LIGHTS[:4]),
        *_pad(_TRADE, 38, wiring.BUTTONS[4:], wiring.LIGHTS[4:]),
        Item("sound", "amplifier", "PAM8302", _MAIN.holes("e33 e34 e35 e36 e37")),
        *_sound_filter(_MAIN, 20),
        # The speaker's current returns by a wire of its own, or the amplifier would hear it.
        _wire("sound", "black", "the filter's ground", _PICO.tap(18), "a27"),
        _wire("sound", "teal", "A−", _PICO.hole(18, "bi"), "a34"),
        _wire("sound", "black", "the amplifier's ground", _PICO.tap(13), "a37"),
        _wire("sound", "orange", "supply", _PICO.tap("VSYS"), "b36"),
        _wire("voice", "orange", "supply", _PICO.hole("VSYS", "bi"), _VOICE.hole("VCC", "bi")),
        _wire("voice", "black", "ground", _PICO.tap(23), _VOICE.tap(10)),
        _wire("voice", "purple", "commands", _PICO.tap("GP0"), "b43"),
        Item("voice", "resistor", "1k", (*_MAIN.holes("a43"), _VOICE.tap("RX"))),
        _wire("voice", "teal", "replies", _PICO.tap("GP1"), _VOICE.tap("TX")),
        _wire("voice", "brown", "busy", _PICO.tap("GP10"), _VOICE.tap("BUSY")),
        Item("voice", "resistor", "4.7k", (_VOICE.hole("DAC_L", "bi"), *_MAIN.holes("b58"))),
        _wire("voice", "blue", "sound", "a58", "a30"),
    ],
)


def _key(number: int) -> Iterator[Item]:
    pad, place = divmod(number, 4)
    color = COLORS[place]
    item = partial(Item, key=f"{_SWITCHES[pad].title} {color}")

    one, other = _SWITCHES[pad].holes("j6 j5", 9 * place)
    pin, ground = _BOXED.tap(f"GP{wiring.BUTTONS[number]}"), _SWITCH_GROUNDS[number]
    yield item("switches", "switch", color, (one, other))
    yield item("switches", "wire", color, (one, pin), "Wire of its color")
    yield item("switches", "wire", "black", (other, ground), "Black wire")

    pin, to_input = _BOXED.tap(f"GP{wiring.LIGHTS[number]}"), _DRIVER.tap(f"I{number + 1}")
    lanes = (-8.5 - place, 24 + place) * pad + (18 - number,)
    yield item("driver", "wire", color, (pin, to_input), "Wire of its color", lanes=lanes)

    plus, minus = _LIGHTS[pad].holes("j6 j5", 9 * (3 - place))
    output, rail = _DRIVER.tap(f"O{number + 1}"), Hole(_HOLES, "=", 13 + 2 * number)
    yield item("lights", "lamp", color, (plus, minus))
    yield item("lights", "wire", "gray", (minus, rail), "Gray wire, from −")
    yield item("lights", "wire", color, (plus, output), "Wire of its color, from +")


_sound_wire = partial(Item, "sound", "wire")
_SPEAKER_PIN = _BOXED.tap(f"GP{wiring.SPEAKER}")

ARCADE = Build(
    "arcade",
    {
        "sound": (-3, -14, 65, 37),
        "switches": (-8, -39, 38, 39),
        "driver": (-3, -13, 64, 20),
        "lights": (-3, -45, 73, 11),
    },
    (_BOXED, _DRIVER),
    [
        *_sound_filter(_HOLES, 16),
        Item("sound", "fuse", "MF-R050", _HOLES.holes("c11 c13")),
        _sound_wire("brown", (_BOXED.tap(38), Hole(_HOLES, "=", 1)), "ground", lanes=(-10.5,)),
        _sound_wire("brown", _HOLES.holes("=30 -30"), "ground"),
        _sound_wire("brown", _HOLES.holes("-23 a23"), "the filter's ground"),
        _sound_wire("purple", (_SPEAKER_PIN, Hole(_HOLES, "a", 16)), "sound", lanes=(11,)),
        _sound_wire("orange", (_BOXED.tap("VBUS"), Hole(_HOLES, "e", 13)), "5 V", lanes=(-12,)),
        Item("sound", "speaker", "STEMMA", _HOLES.holes("a29 a11 -25")),
        Item("driver", "wire", "brown", (_DRIVER.tap("GND"), Hole(_HOLES, "=", 11)), "ground"),
        *(item for number in range(8) for item in _key(number)),
    ],
)
