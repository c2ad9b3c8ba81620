"""What each build is bought as: the bill of materials, and the priced shopping lists."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from simon_hardware import HardwareError, jlcpcb, paths, tables
from simon_hardware.board import Board
from simon_hardware.breadboard.build import Build
from simon_hardware.netlist import Netlist

_PLUGGED_PARTS = {
    "button": "Push button, 6 or 12 mm",
    "lamp": "Lit arcade button, 30 mm: Adafruit 3487 to 3490",
    "led": "LED, 5 mm, high brightness",
    "resistor": "Resistor with leads, 1/4 W",
    "capacitor": "Ceramic capacitor with leads",
    "amplifier": "Amplifier module, Adafruit 2130",
}


@dataclass(frozen=True)
class Purchase:
    part: str
    quantity: int
    value: str = ""
    is_optional: bool = False  # only the voice chip needs it
    maker: str = ""
    number: str = ""
    references: str = ""


def _fitted(parts: Netlist) -> Iterator[Purchase]:
    groups = defaultdict(list)
    for reference, part in parts.items():
        if "MPN" in part.fields:  # holes and probe points are not for sale
            order = (part.fields.get(key, "") for key in ("Part", "Manufacturer", "MPN"))
            groups[tuple(order)].append(reference)
    for (name, maker, number), references in groups.items():
        values = " / ".join(dict.fromkeys(parts[reference].value for reference in references))
        is_chip = parts[references[0]].symbol == "DFPlayer_Mini"
        yield Purchase(name, len(references), values, is_chip, maker, number, " ".join(references))


def _loose(build: str) -> Iterator[Purchase]:
    """The parts of a build that no symbol or hole stands for."""
    columns = "Build,Optional,Quantity,Value,Part,Manufacturer,MPN"
    for row in tables.read_csv(paths.LOOSE_PARTS, columns, "Quantity"):
        owner, optional, quantity, value, name, maker, number = row.values()
        is_optional = optional.lower() == "yes"
        if owner.lower() == build:
            yield Purchase(name, ceil(float(quantity)), value, is_optional, maker, number)


def bom_csv(parts: Netlist) -> str:
    rows = [
        (item.references, item.quantity, item.value, item.part, item.maker, item.number)
        for item in (*_fitted(parts), *_loose("board"))
        if item.number
    ]
    header = ("References", "Quantity", "Value", "Part", "Manufacturer", "MPN")
    return tables.to_csv([header, *rows])


def of_build(build: Build) -> list[str]:
    counts = Counter((item.kind, item.value, item.stage == "voice") for item in build.items)
    plugged = [
        Purchase(_PLUGGED_PARTS[kind], count, value, for_voice)
        for (kind, value, for_voice), count in counts.items()
        if kind in _PLUGGED_PARTS
    ]
    return _table([*_loose(build.name), *plugged], {})


def of_board(parts: Netlist, board: Board) -> list[str]:
    """JLCPCB's bill, and then what is bought elsewhere."""
    order = jlcpcb.order(parts, board)
    fitted = {name: parts[name] for _, references in order for name in references}
    counts = {
        "JLCPCB: five boards": 1,
        "JLCPCB: setup and stencil": 1,
        "JLCPCB: fee for each extended part": sum(row["Library"] == "extended" for row, _ in order),
        "JLCPCB: solder joints": jlcpcb.ASSEMBLED * sum(len(p.nets) for p in fitted.values()),
        "JLCPCB: parts, in its minimum quantities": 1,
        "JLCPCB: shipping": 1,
    }
    bill = [Purchase(name, count) for name, count in counts.items()]
    quoted = jlcpcb.parts_usd(parts, board), "jlcpcb.csv"
    rest = _fitted({name: part for name, part in parts.items() if name not in fitted})
    return _table([*bill, *rest, *_loose("board")], {bill[-2].part: quoted})


def _table(purchases: list[Purchase], quoted: dict[str, tuple[float, str]]) -> list[str]:
    """A row for each kind of part, with the voice chip's last. `quoted` adds to prices.csv."""
    listed = tables.read_csv(paths.PRICES, "Part,USD,Source", "USD")
    prices = {row["Part"]: (float(row["USD"]), row["Source"]) for row in listed} | quoted
    groups = defaultdict(list)
    for item in sorted(purchases, key=lambda item: item.is_optional):
        groups[item.is_optional, item.part].append(item)
    rows, totals = [], [0.0, 0.0]
    for (is_optional, part), items in groups.items():
        if part not in prices:
            raise HardwareError(f'{paths.PRICES.name} has no price for "{part}".')
        usd, source = prices[part]
        cost = usd * sum(item.quantity for item in items)
        totals[is_optional] += cost
        name = f"*Optional:* {part}" if is_optional else part
        rows.append((name, ", ".join(map(_amount, items)), f"{cost:.2f}", source))
    extra = f", and ${totals[1]:.0f} more for the voice chip" if totals[1] else ""
    table = tables.markdown(("Part", "How many", "US$:", "Price from"), rows)
    return [f"**About ${totals[0]:.0f}**{extra}.", "", *table]


def _amount(item: Purchase) -> str:
    """Mixed values, such as a switch's "green / red", only name places, and are left out."""
    is_shown = item.value and " / " not in item.value
    return f"{item.quantity} × {item.value}" if is_shown else str(item.quantity)
