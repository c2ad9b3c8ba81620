"""Reads the board's file without KiCad.

Places are millimeters from the middle of its top face: x to Naboo's right, y away from Naboo, z up.
"""

import math
from dataclasses import dataclass
from functools import cache
from xml.etree.ElementTree import Element

import numpy as np
from manifold3d import CrossSection

from simon_hardware import HardwareError, paths
from simon_hardware.netlist import Netlist
from simon_hardware.sexpr import parse, word, words
from simon_hardware.solids import Point, polygon


@dataclass(frozen=True)
class Pad:
    number: str  # empty for a bare hole
    net: str
    at: Point
    size: float
    drill: float  # 0 on the surface


@dataclass(frozen=True)
class Footprint:
    name: str
    value: str
    at: Point
    turn: float
    pads: tuple[Pad, ...]
    body: CrossSection  # the rectangle around its fabrication outline
    is_underside: bool
    is_surface_mount: bool  # takes paste

    def pad(self, number: int) -> Point:
        return next(pad.at for pad in self.pads if pad.number == str(number))

    @property
    def middle(self) -> Point:
        """Of its pads."""
        x, y = np.mean([pad.at for pad in self.pads], axis=0)
        return float(x), float(y)


@dataclass(frozen=True)
class Board:
    parts: dict[str, Footprint]
    outline: CrossSection
    thickness: float
    origin: Point  # its middle, in the Gerbers' coordinates

    def __getitem__(self, reference: str) -> Footprint:
        if reference not in self.parts:
            raise HardwareError(f"{reference} is needed, but the board does not have it.")
        return self.parts[reference]

    def disagreements(self, parts: Netlist) -> list[str]:
        """KiCad 6 cannot compare the board with the schematic by script."""
        found = [f"{ref} is only on the board" for ref in self.parts if ref not in parts]
        for reference, part in parts.items():
            placed = self.parts.get(reference)
            if placed is None:
                found.append(f"{reference} is only in the schematic")
            elif (placed.name, placed.value) != (part.footprint, part.value):
                found.append(f"{reference} has another value or footprint on the board")
            elif {(pad.number, pad.net) for pad in placed.pads if pad.net} != part.nets.items():
                found.append(f"{reference} is wired differently on the board")
        return found


@cache
def load_board() -> Board:
    # The zones come last, are most of the file, and are not needed.
    root = parse(paths.BOARD.read_text(encoding="utf-8").partition("\n  (zone ")[0])
    edges = [
        [_point(item, name) for name in ("start", "mid", "end") if word(item, name)]
        for kind in ("gr_line", "gr_arc")
        for item in root.iterfind(f"{kind}[layer='Edge.Cuts']")
    ]
    corners = np.array(_joined(edges))
    x, y = middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
    parts = {
        _text(item, "reference"): _footprint(item, middle) for item in root.iterfind("footprint")
    }
    return Board(parts, polygon(corners - middle), float(word(root, "general/thickness")), (x, y))


def _joined(edges: list[list[Point]]) -> list[Point]:
    """The outline's corners, in order."""
    if not edges:
        raise HardwareError("The case needs the board's outline as lines and arcs on Edge.Cuts.")
    *pieces, corners = edges
    while pieces:
        ways = [(piece, way) for piece in pieces for way in (piece, piece[::-1])]
        piece, way = min(ways, key=lambda found: math.dist(found[1][0], corners[-1]))
        pieces.remove(piece)
        corners += way[1:]
    return corners[:-1]


def _footprint(item: Element, middle: np.ndarray) -> Footprint:
    x, y = _point(item, "at") - middle
    turn = float("".join(words(item, "at")[2:]) or 0)
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    pads = []
    for pad in item.iterfind("pad"):
        dx, dy = _point(pad, "at")
        at = round(x + dx * cos - dy * sin, 4), round(y + dx * sin + dy * cos, 4)
        size = max(map(float, words(pad, "size")))
        drill = max((float(each) for each in words(pad, "drill") if each != "oval"), default=0)
        pads.append(Pad(word(pad), "".join(words(pad, "net")[1:]), at, size, drill))
    return Footprint(
        name=word(item),
        value=_text(item, "value"),
        at=(x, y),
        turn=turn,
        pads=tuple(pads),
        body=_body(item).rotate(turn).translate((x, y)),
        is_underside=word(item, "layer") == "B.Cu",
        is_surface_mount=any(layer.endswith(".Paste") for layer in words(item, "pad/layers")),
    )


def _body(item: Element) -> CrossSection:
    points = []
    for shape in (shape for shape in item if word(shape, "layer").endswith(".Fab")):
        if shape.tag in ("fp_line", "fp_rect"):
            points += [_point(shape, "start"), _point(shape, "end")]
        elif shape.tag == "fp_circle":
            x, y = _point(shape, "center")
            radius = math.dist((x, y), _point(shape, "end"))
            points += [(x - radius, y - radius), (x + radius, y + radius)]
    if not points:
        return CrossSection()
    return CrossSection.square(np.ptp(points, axis=0)).translate(np.min(points, axis=0))


def _text(item: Element, kind: str) -> str:
    return words(item, f"fp_text[word='{kind}']")[1]


def _point(node: Element, name: str) -> Point:
    """KiCad's y runs down the page."""
    x, y = words(node, name)[:2]
    return float(x), -float(y)
