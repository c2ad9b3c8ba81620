"""Every picture of the case: the whole toy, and each step of its assembly."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import trimesh
from manifold3d import Manifold

from simon_hardware import paths
from simon_hardware.case import assembly, bought
from simon_hardware.case.light import glow
from simon_hardware.case.toy import Model
from simon_hardware.pictures.studio import Shot, picture
from simon_hardware.solids import Piece, turned, union, wire

_SORRY_BOARD = paths.HARDWARE.parent / "docs" / "images" / "sorry-board.png"
# How far each piece is lifted in the exploded view, and its label there.
_LAYERS = {
    "shell": (156, "Shell"),
    "core": (118, "Core"),
    "speaker": (92, "Speaker"),
    "speaker lid": (78, "Lid"),
    "Trade Federation yellow cap": (44, "Caps, crests"),
    "board": (20, "Circuit board"),
    "battery roof": (-8, "Battery roof"),
    "holder": (-18, "Cell holder"),
    "base": (-58, "Base"),
    "battery door": (-90, "Battery door"),
}
_UNLABELED = {"cells": -18, "POWER button": -52, "door screw": -90, "lock nut": -90, "screws": -106}

# The camera's bearing and elevation.
_VIEWS = {
    "speaker": (60, -32),
    "lid": (60, -32),
    "caps": (70, 24),
    "core": (70, 24),
    "nut": (58, 42),
    "holder": (62, 26),
    "board": (68, 20),
    "shell": (68, 20),
    "screws": (66, -30),
    "door": (70, 22),
    "cells": (62, -26),
}
_SMALL = ("nut", "POWER button", "door screw", "lock nut")
_ARROW = 11.0


def write(toy: Model) -> None:
    for name, shots in _sheets(toy):
        print(f"Rendering {name}...", flush=True)
        picture(*shots).save(paths.PICTURES / f"case-{name}.jpg", quality=84, optimize=True)


def _sheets(toy: Model) -> Iterator[tuple[str, list[Shot]]]:
    """Each picture's name, and its one or four shots."""
    lights = {key.cap: (key.at, glow(toy, key, key)) for key in toy.plan.keys}
    some = dict(list(lights.items())[::3])
    yield "lit", [Shot(toy.pieces, 62, 41, (1360, 850), lights, dusk=True, fill=0.88, samples=9)]
    side = partial(Shot, toy.pieces, size=(700, 440))
    yield "sides", [side(90, 88, lit=some), side(295, 26), side(140, 24), side(75, -42)]
    under_feet = _SORRY_BOARD, (380, 380, toy["feet"].bounding_box()[2] + 0.1)
    yield "sorry", [Shot(toy.pieces, 70, 46, (1100, 760), some, paper=under_feet, fill=0.37)]
    yield "exploded", [_exploded(toy)]
    yield "fit-test", [Shot({"test": toy.fit_test}, 15, 42, (880, 440), fill=0.8)]
    for step, shot in _steps(toy):
        yield f"step-{step}", [shot]


def _exploded(toy: Model) -> Shot:
    lifts = {name: lift for name, (lift, _) in _LAYERS.items()} | _UNLABELED
    lifts |= dict.fromkeys(toy.on_board, 20) | dict.fromkeys(toy.caps_and_crests, 44)
    pieces = {name: toy.pieces[name].placed((0, 0, lift)) for name, lift in lifts.items()}
    labels = {label: name for name, (_, label) in _LAYERS.items()}
    return Shot(pieces, 66, 20, (1040, 1300), labels=labels, fill=0.95)


def _steps(toy: Model) -> Iterator[tuple[str, Shot]]:
    for step, joinings in assembly.joinings(toy, assembly.guide_order()):
        if not joinings:  # the wires have a picture of their own
            continue
        pieces = {name: toy.pieces[name] for name in joinings[0][2]}
        for move, moving, _ in joinings:
            on_its_way = partial(move.posed, _shown(move))
            pieces |= {name: toy.pieces[name].moved(on_its_way) for name in moving}
        if step == "core":
            yield "wires", _wiring(toy, list(pieces))
        arrows = union(_arrows(toy, [move for move, _, _ in joinings]))
        yield step, Shot(pieces | {"arrows": Piece(arrows, "arrow")}, *_VIEWS[step])


def _shown(move: assembly.Move) -> assembly.Pose:
    return move.way[-1 if move.piece == "nut" else 0]


def _arrows(toy: Model, moves: list[assembly.Move]) -> Iterator[Manifold]:
    """One on each small piece, which is easy to miss, and a pair beside the first large one."""
    for move in moves:
        back = trimesh.unitize(_shown(move)[:3])
        low, high = np.reshape(move.posed(_shown(move), toy[move.piece]).bounding_box(), (2, 3))
        middle, size = (low + high) / 2, high - low
        if move.piece in _SMALL:
            yield _arrow(middle + back * (abs(back) @ size / 2 + 2), back)
        elif move is moves[0]:
            whole = union(toy[each.piece] for each in moves if each.way == move.way)
            _, near, _, right, far, _ = whole.bounding_box()
            for y in (near - 7, far + 7):
                yield _arrow(np.array([right / 2, y, middle[2]]) - back * _ARROW / 2, back)


def _arrow(tip: np.ndarray, back: np.ndarray) -> Manifold:
    upright = turned((0, 0), (0, 0.01), (5, 3.2), (5, 1.2), (_ARROW, 1.2))
    return upright.transform(trimesh.geometry.align_vectors([0, 0, 1], back)[:3]).translate(tip)


def _wiring(toy: Model, names: list[str]) -> Shot:
    """The board turned over, with the holder beside it."""
    plan, aside = toy.plan, (-68, 0, 14)
    pieces = {name: toy.pieces[name] for name in sorted(names)}
    pieces["holder"] = toy.pieces["holder"].placed(aside)
    z, (hole_x, hole_y) = plan.underside - 3.5, plan.wire_hole
    lead_y = plan.bay[1] + 29
    for pin, color in ((1, "red"), (2, "plastic")):
        x, y = plan.board["J1"].pad(pin)
        lane = y + 9 + 2 * (x > plan.board["J1"].middle[0])
        start = aside[0] + (20 if lane < y + 10 else -20)
        way = ((x, y, z), (x, lane, z), (start, lane, z), (start, lead_y, z))
        pieces[f"lead {pin}"] = Piece(wire(*way), color)
        if pin == 1:
            fuse = Manifold.cube(bought.FUSE, center=True).rotate((0, 0, 90))
            pieces["fuse"] = Piece(fuse.translate((start, lead_y + 9, z)), "yellow")
        x, y = plan.board["J2"].pad(pin)
        shift = 1.5 * (x > plan.board["J2"].middle[0]) - 0.75
        from_hole = ((hole_x + shift, hole_y, 0), (hole_x + shift, hole_y, z - 7))
        way_over = ((x + 4, y - 24, z - 14), (x, y - 8, z - 9), (x, y - 5, z), (x, y, z))
        pieces[f"speaker wire {pin}"] = Piece(wire(*from_hole, *way_over), "paint")
    labels = {"J1: cells": "J1", "J2: speaker": "J2", "Fuse": "fuse"}
    return Shot(pieces, 275, -62, labels=labels, fill=0.84)
