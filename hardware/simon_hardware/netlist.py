"""The schematic's parts and connections, as KiCad exported them. Reading them needs no KiCad."""

import json
import re
from dataclasses import asdict, dataclass

from simon_hardware import paths
from simon_hardware.sexpr import parse, word


@dataclass(frozen=True)
class Part:
    value: str
    symbol: str
    footprint: str
    fields: dict[str, str]
    pin_names: dict[str, str]  # by pin number
    nets: dict[str, str]  # by pin number; an unconnected pin has a net of its own

    def net(self, pin_name: str) -> str:
        return next(self.nets[pin] for pin, name in self.pin_names.items() if name == pin_name)


Netlist = dict[str, Part]  # by reference


def _natural(text: str) -> list[str]:
    """A sort key that puts R9 before R10."""
    return [run.zfill(4) if run.isdigit() else run for run in re.split(r"(\d+)", text)]


def from_kicad(exported: str) -> Netlist:
    root = parse(exported)
    parts = {}
    for part in root.iterfind("components/comp"):
        fields = {word(field, "name"): word(field) for field in part.iterfind("fields/field")}
        value, symbol = word(part, "value"), word(part, "libsource/part")
        parts[word(part, "ref")] = Part(value, symbol, word(part, "footprint"), fields, {}, {})
    nodes = [(node, net) for net in root.iterfind("nets/net") for node in net.iterfind("node")]
    for node, net in sorted(nodes, key=lambda pair: _natural(word(pair[0], "pin"))):
        owner, pin = parts[word(node, "ref")], word(node, "pin")
        owner.nets[pin] = word(net, "name")
        if name := word(node, "pinfunction"):
            owner.pin_names[pin] = name
    return {reference: parts[reference] for reference in sorted(parts, key=_natural)}


def to_json(parts: Netlist) -> str:
    lines = [f'"{reference}": {json.dumps(asdict(part))}' for reference, part in parts.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def load() -> Netlist:
    parts = json.loads(paths.NETLIST.read_text(encoding="utf-8"))
    return {reference: Part(**part) for reference, part in parts.items()}
