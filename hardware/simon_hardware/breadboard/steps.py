"""A guide's lists of what goes where."""

from collections import defaultdict

from simon_hardware import facts, tables
from simon_hardware.breadboard.build import RAILS, Build, Hole, Item

_NAMES = {
    "resistor": "{} Ω resistor",
    "capacitor": "{}F capacitor",
    "fuse": "{} fuse",
    "amplifier": "{} module",
    "speaker": "the speaker's cable",
}
_LEGS = {"amplifier": facts.AMPLIFIER_MODULE, "speaker": ("white", "red", "black")}


def section(build: Build, stage: str) -> list[str]:
    """A table of single parts, and one with a row for each button."""
    singles: list[list[str]] = []
    keys: dict[str, dict[str, str]] = defaultdict(dict)
    for item in (item for item in build.items if item.stage == stage):
        holes = (hole for hole in item.holes if hole.board.kind != "plugs")
        places = " → ".join(_place(build, hole) for hole in holes)
        if item.kind in _LEGS:
            legs = zip(_LEGS[item.kind], item.holes, strict=True)
            places = ", ".join(f"**{leg}** {_place(build, hole)}" for leg, hole in legs)
        if not item.key:
            singles.append([_name(item), places])
        elif places:
            value = f"{item.value} Ω: " if item.kind == "resistor" else ""
            keys[item.key][item.purpose] = value + places
    lines = tables.markdown(["Part", "Goes in"], singles) if singles else []
    if keys:
        rows = [[f"**{key}**", *cells.values()] for key, cells in keys.items()]
        lines += [""] * bool(lines) + tables.markdown(["", *next(iter(keys.values()))], rows)
    return lines


def _name(item: Item) -> str:
    if item.kind == "wire":
        return f"{item.value} wire: {item.purpose}"
    return _NAMES[item.kind].format(item.value).replace("k Ω", " kΩ").replace("nF", " nF")


def _place(build: Build, hole: Hole) -> str:
    pad = "pad " if hole.board.title else ""
    if hole.row in RAILS:
        return f"{pad}{RAILS[hole.row]} − rail"
    for module in build.modules:
        for number, name in enumerate(module.pins, 1):
            if module.hole(number).strip == hole.strip:
                is_screw = hole.board.kind == "screws"
                return (
                    f"screw {number} ({name})" if is_screw else f"{hole.row}{hole.column} ({name})"
                )
    return f"{pad}{hole.row}{hole.column}"
