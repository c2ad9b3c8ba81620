"""Writes the arcade box's PDF, and renders the box in plywood."""

import tempfile
from pathlib import Path

import numpy as np
from manifold3d import Manifold
from PIL import Image, ImageOps
from scipy import interpolate

from simon_hardware import arcade_box as box
from simon_hardware import paths, solids
from simon_hardware.facts import COLORS
from simon_hardware.pictures.studio import Shot, picture
from simon_hardware.programs import run
from simon_hardware.solids import Piece, prism, rectangle, turned, union, wire

_DOTS_PER_MM = 10
_UNDER = -box.LID_THICKNESS  # the lid's top is at 0
_FLOOR = _UNDER - box.INSIDE_HEIGHT
_OUTSIDE = box.LID[0] / 2


def write() -> None:
    paths.ARCADE_LID.write_bytes(box.pdf())
    with tempfile.TemporaryDirectory() as folder:
        run("pdftoppm", "-r", str(25.4 * _DOTS_PER_MM), paths.ARCADE_LID, Path(folder) / "page")
        pages = [Image.open(file) for file in sorted(Path(folder).iterdir())]
        sheet = Image.new("RGB", (3 * 440, 578))
        for number, page in enumerate(pages):
            sheet.paste(ImageOps.expand(page.resize((420, 558)), 10, "#c8cad2"), (440 * number, 0))
        pictures = {"pages": sheet}

        art = Path(folder) / "art.png"
        (x, y), (width, depth) = _DOTS_PER_MM * np.array([box.LID_MIDDLE, box.LID])
        y = pages[0].height - y
        pages[0].crop((x - width / 2, y - depth / 2, x + width / 2, y + depth / 2)).save(art)
        pictures |= {name: picture(shot) for name, shot in _shots(art).items()}
    for name, image in pictures.items():
        image.save(paths.PICTURES / f"arcade-{name}.jpg", quality=86, optimize=True)


def _shots(art: Path) -> dict[str, Shot]:
    top, base = _lid(), _base()
    falloff = np.outer(*[0.6 + 0.4 * np.hanning(50)] * 2)  # only drawn
    lit = {f"cap {key}": (place, falloff) for key, place in enumerate(box.BUTTONS)}
    below = top | {"nut 3": top["nut 3"].placed((0, 0, -36))}
    del below["screws"]
    parts = {"Nut": "nut 3", "Four tabs": "tabs 6"}
    inside = {"Tray": "tray", "Speaker": "speaker", "Cable tie": "ties"}
    paper = art, (*box.LID, 0.1)
    return {
        "lit": Shot(top | base, 52, 47, (1360, 940), lit, paper=paper, fill=0.92, samples=9),
        "buttons": Shot(below, 75, -38, labels=parts, fill=0.8),
        "inside": Shot(base, 275, 64, (1000, 700), labels=inside, fill=0.76),
    }


def _lid() -> dict[str, Piece]:
    screws = union(turned(place, (0, 3), (0.6, 3), (1.5, 1.5)) for place in box.SCREWS)
    pieces = {
        "lid": Piece(prism(rectangle(*box.LID), _UNDER, 0), "wood"),
        "screws": Piece(screws, "metal"),
    }
    for key, (x, y) in enumerate(box.BUTTONS):
        color, thread, rim = COLORS[key % 4], box.THREAD / 2, box.RIM / 2
        body = turned((x, y), (-24, thread), (0, thread), (0, rim), (2, rim), (3.5, rim - 2))
        cap = turned((x, y), (3, 12), (6.5, 12), (7.5, 11), (8.2, 8), (8.6, 4), (8.7, 0.1))
        nut = solids.post((x, y), box.NUT / 2, -12, _UNDER) - solids.post((x, y), thread, -13, 0)
        tabs = (prism(rectangle(0.6, 2.8, (x + dx, y)), -32, -24) for dx in (-9, -2.5, 2.5, 9))
        pieces |= {
            f"body {key}": Piece(body, color),
            f"cap {key}": Piece(cap, color),
            f"nut {key}": Piece(nut, "plastic"),
            f"tabs {key}": Piece(union(tabs), "metal"),
        }
    return pieces


def _base() -> dict[str, Piece]:
    """With no jumper wires, which would hide the rest."""
    width, depth = box.LID
    room = rectangle(width - 2 * box.WALL, depth - 2 * box.WALL)
    walls = prism(rectangle(width, depth), _FLOOR + _UNDER, _UNDER - 0.7) - prism(room, _FLOOR, 0)
    holes = solids.merged(solids.disk(box.SMALL_HOLE / 2, hole) for hole in box.WALL_HOLES)
    holes += rectangle(box.NOTCH_SIZE, 2 * box.NOTCH_SIZE, box.NOTCH)

    def on_wall(solid: Manifold) -> Manifold:
        """From the wall's drawing, with z outward from its inner face."""
        return solid.rotate((90, 0, 90)).translate((_OUTSIDE - box.WALL, 0, _UNDER))

    def on_tray(middle: solids.Point, size: solids.Point, low: float, high: float) -> Manifold:
        solid = prism(rectangle(*size, middle), low, high)
        return solid.rotate((0, 0, 90)).translate((0, 20, _FLOOR))

    (x, _), (length, _) = box.TERMINAL_BOARD
    y, low, usb = box.NOTCH[0], _FLOOR + 14, x - length / 2 + 20
    way = ((0, usb, low), (0, usb - 32, low), (30, -98, low), (60, -85, low + 4), (76, y, -45))
    way_out = ((76, y, -16), (80, y, -9), (93, y, -9), (98, y + 1, -25), (98, y + 10, -68))
    on_table = ((101, y + 35, -85), (104, 40, -85), (100, 115, -85), (75, 135, -85))
    corners = np.array([*way, *way_out, *on_table])
    cable = interpolate.PchipInterpolator(range(len(corners)), corners)
    ties = rectangle(44, 2.5, box.SPEAKER) + rectangle(12, 2.5, (box.NOTCH[0], -25))
    return {
        "walls": Piece(walls - on_wall(prism(holes, -1, 20)), "wood"),
        "tray": Piece(on_tray((0, 0), box.TRAY, 0, 2), "speaker"),
        "terminals": Piece(on_tray(*box.TERMINAL_BOARD, 2, 12), "terminal"),
        "Pico": Piece(on_tray((x, 0), (51, 21), 12, 15), "board"),
        "breadboard": Piece(on_tray(*box.BREADBOARD, 2, 11), "paint"),
        "chip": Piece(on_tray((14, 0), (23, 7), 11, 15), "plastic"),
        "speaker": Piece(on_wall(prism(rectangle(30.5, 37, box.SPEAKER), -6.5, 0)), "plastic"),
        "ties": Piece(on_wall(prism(ties, -7.5, 0)), "paint"),
        "cable": Piece(wire(*cable(np.linspace(0, len(corners) - 1, 90)), radius=2), "plastic"),
    }
