"""What a build is made of, and the circuit that its strips and wires make.

Places are complex numbers, in hole pitches, with y down.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from simon_hardware.netlist import Netlist, Part

RAILS = {"-": "near", "=": "far"}  # the ground rails, as a board's player sees them
# From the center line. The gap between e and f is three pitches.
ROWS = dict(
    zip("=jihgfedcba-", (-8, -5.5, -4.5, -3.5, -2.5, -1.5, 1.5, 2.5, 3.5, 4.5, 5.5, 8), strict=True)
)

_FUSE_OHMS = "1"
_LAMP_OHMS = "200"


class Hole(NamedTuple):
    board: "Board"
    row: str
    column: int

    @property
    def strip(self) -> tuple[str, str, int]:
        """The same for all holes that the board joins."""
        if self.row in RAILS:
            return self.board.name, RAILS[self.row], 0
        return self.board.name, "a" if self.row <= "e" else "f", self.column

    @property
    def place(self) -> complex:
        return self.board.at(self.column, ROWS[self.row])


@dataclass(frozen=True)
class Board:
    name: str
    kind: str  # breadboard, screws, or plugs: a row of the arcade buttons' leads
    origin: complex  # where column 0 meets the center line
    columns: int
    direction: int = 1  # -1 if it is turned around
    title: str = ""  # of a board that only its own stage shows

    def at(self, column: float, y: float) -> complex:
        return self.origin + self.direction * complex(column, y)

    def holes(self, names: str, shift: int = 0) -> tuple[Hole, ...]:
        return tuple(Hole(self, name[0], int(name[1:]) + shift) for name in names.split())


@dataclass(frozen=True)
class Item:
    stage: str
    kind: str
    value: str  # or a wire's color
    holes: tuple[Hole, ...]  # a light's anode first
    purpose: str = ""
    key: str = ""  # the button that it belongs to
    lanes: tuple[float, ...] = ()  # for a wire that is drawn square: y, x, y, ... of its runs


@dataclass(frozen=True)
class Module:
    stage: str
    name: str
    symbol: str
    pins: tuple[str, ...]
    board: Board
    first_column: int
    rows: str = "ch"

    def hole(self, pin: int | str, rows: str = "") -> Hole:
        """The hole of a pin, or with other rows given, one that is joined to it."""
        number = pin if isinstance(pin, int) else self.pins.index(pin) + 1
        near, far = tuple(rows or self.rows)
        if number <= len(self.pins) // 2:
            return Hole(self.board, near, self.first_column + number - 1)
        return Hole(self.board, far, self.first_column + len(self.pins) - number)

    def tap(self, pin: int | str) -> Hole:
        return self.hole(pin, "aj")


@dataclass(frozen=True)
class Build:
    name: str
    views: dict[str, tuple[int, int, int, int]]  # each stage's picture: left, top, right, bottom
    modules: tuple[Module, ...]  # the Pico first
    items: list[Item]

    def until(self, stage: str) -> "Build":
        """As far as it is built when that stage ends."""
        stages = list(self.views)[: list(self.views).index(stage) + 1]
        modules = tuple(module for module in self.modules if module.stage in stages)
        return Build(self.name, self.views, modules, [i for i in self.items if i.stage in stages])


def trace(build: Build) -> Netlist:
    names: dict[tuple[str, str, int], str] = {}  # of each strip's net

    def net(hole: Hole) -> str:
        return names.setdefault(hole.strip, "_".join(map(str, hole.strip)))

    def join(*nets: str) -> None:
        name = "GND" if "GND" in nets else nets[-1]
        names.update({strip: name for strip in names if names[strip] in nets})

    for module in build.modules:
        grounds = [module.hole(n) for n, name in enumerate(module.pins, 1) if name.endswith("GND")]
        join(*map(net, grounds), "GND" if module.symbol == "Pico" else net(grounds[0]))
    for item in build.items:
        if item.kind == "wire":
            join(*map(net, item.holes))

    parts = {}
    for number, module in enumerate(build.modules, 1):
        pin_names = {str(pin): name for pin, name in enumerate(module.pins, 1)}
        nets = {pin: net(module.hole(int(pin))) for pin in pin_names}
        parts[f"U{number}"] = Part(module.name, module.symbol, "", {}, pin_names, nets)
    counts: Counter[str] = Counter()
    for item in build.items:
        for letters, symbol, value, pins in _parts(item, [net(hole) for hole in item.holes]):
            counts[letters] += 1
            nets = {str(pin): name for pin, name in enumerate(pins, 1)}
            parts[f"{letters}{counts[letters]}"] = Part(value, symbol, "", {}, {}, nets)
    return parts


def _parts(item: Item, nets: list[str]) -> Iterator[tuple[str, str, str, list[str]]]:
    """For each part in an item: its reference's letters, its symbol, its value and its nets."""
    match item.kind:
        case "button" | "switch":
            yield "SW", "SW_Push", item.value, nets
        case "led":
            yield "D", "LED", item.value, nets[::-1]
        case "resistor" | "capacitor":
            letter = item.kind[0].upper()
            yield letter, letter, item.value, nets
        case "fuse":
            yield "F", "R", _FUSE_OHMS, nets
        case "lamp":  # a resistor and two LEDs, which are in series if they are red or yellow
            top, middle = (f"{item.key} {name}" for name in ("top", "middle"))
            chain = [nets[1], *[middle] * (item.value in ("red", "yellow")), top]
            yield "R", "R", _LAMP_OHMS, [nets[0], top]
            yield "D", "LED", item.value, chain[:2]
            yield "D", "LED", item.value, chain[-2:]
        case "amplifier" | "speaker":
            if item.kind == "speaker":  # the same circuit, with A− grounded and SD at its supply
                nets = [nets[n] for n in (0, 2, 1, 1, 2)]
            outputs = ["/SPEAKER_A", "/SPEAKER_B"]
            yield "A", "amplifier_module", "PAM8302", nets + outputs
            yield "J", "Screw_Terminal_01x02", "SPEAKER", outputs
