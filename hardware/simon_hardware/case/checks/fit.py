"""Does everything fit and go together, and keep fingers out and small parts and the air in?"""

import math
from collections.abc import Iterator
from itertools import combinations, product

import numpy as np
from manifold3d import Manifold
from scipy import ndimage

from simon_hardware.case import assembly, bought, envelopes
from simon_hardware.case.parts import core, housing
from simon_hardware.case.toy import Model
from simon_hardware.solids import post, prism, rectangle, union

_TOUCHING = 0.02  # mm3, which faces that lie on each other may share
_LEAST_GAP = 0.15  # between the case and a part on the board

FINGER = 5.6  # across
LEAST_CHAMBER = 8.0  # cm3
_VOXEL = 0.5
_MEANT_TO_BE_REACHED = ("USB socket",)


def overlap(one: Manifold, other: Manifold) -> str:
    """Where two solids share room, or nothing."""
    a, b = np.reshape(one.bounding_box(), (2, 3)), np.reshape(other.bounding_box(), (2, 3))
    if (a[1] <= b[0]).any() or (b[1] <= a[0]).any():
        return ""
    shared = one ^ other
    if shared.volume() <= _TOUCHING:
        return ""
    largest = max(shared.decompose(), key=Manifold.volume)
    return f"at {np.reshape(largest.bounding_box(), (2, 3)).mean(axis=0).round(1).tolist()}"


def clashes(toy: Model) -> Iterator[str]:
    shifts = np.r_[np.eye(3), -np.eye(3)] * _LEAST_GAP
    padded = {
        name: union(toy[name].translate(shift) for shift in shifts)
        for name in toy.on_board
        if name != "board" and not name.endswith(" stem")  # which are meant to be touched
    }
    for one, other in combinations(toy.pieces, 2):
        if one in toy.on_board and other in toy.on_board:
            continue  # KiCad's own check keeps those apart
        if one.endswith(" cap") and other.endswith(" stem") and toy.plan.grip < 0:
            continue  # undersized on purpose, for a printer whose holes come out too large
        if place := overlap(toy[one], toy[other]):
            yield f"{one} clashes with {other} {place}."
        elif one in toy.printed and other in padded and overlap(toy[one], padded[other]):
            yield f"{one} is within {_LEAST_GAP} mm of {other}."


def blocked_ports(toy: Model) -> Iterator[str]:
    for thing, way in envelopes.access_paths(toy.plan).items():
        for name in toy.pieces:
            if place := overlap(way, toy[name]):
                yield f"{name} is in the way of {thing} {place}."


def blocked_steps(toy: Model, order: list[str]) -> Iterator[str]:
    for step, joinings in assembly.joinings(toy, order):
        for move, moving, waiting in joinings:
            solid, rest = (union(toy[name] for name in group) for group in (moving, waiting))
            places = (overlap(move.posed(pose, solid), rest) for pose in move.poses())
            if place := next(filter(None, places), ""):
                yield f"In the {step} step, the {move.piece} is blocked {place}."
    # The last move completes the toy.
    yield from (f"No step fits the {name}." for name in toy.pieces if name not in moving + waiting)


def leaking(toy: Model) -> Iterator[str]:
    # The lid's glue also fills the hair's breadth between two printed faces.
    lid = toy["speaker lid"].translate((0, 0, 0.01))
    shut = union([toy["core"], toy["speaker"], lid, envelopes.glue(toy.plan)])
    block = prism(rectangle(70, 70), -1, core.SPEAKER_FACE + 10)
    pockets = (block - shut).decompose()
    beside_magnet = post((16, 0), 1, core.LID_TOP + 1, core.LID_TOP + 2)
    air = max(pockets, key=lambda pocket: (pocket ^ beside_magnet).volume())
    is_shut_in = air.bounding_box()[5] < core.SPEAKER_FACE + 1 and air.bounding_box()[2] > 0
    if (volume := air.volume() / 1000 if is_shut_in else 0) < LEAST_CHAMBER:
        yield f"The speaker has {volume:.1f} cm3 of sealed air."


def open_to_card(toy: Model) -> Iterator[str]:
    """The wall alone must be whole, so that a toy with no voice chip has no slot either."""
    port, wall, (_, width, height) = toy.plan.card, toy["base"] + toy["shell"], bought.CARD_SOCKET
    ways = product(port.y + np.arange(-width / 2, width / 2), (port.z - height, port.z))
    if not all(wall.ray_cast((port.x, *way), (100 * port.side, *way)) for way in ways):
        yield "The case is open in front of the card."


def loose_door_screw(toy: Model) -> Iterator[str]:
    """Its head and its lock nut each meet the door within a millimeter."""
    screw, door = toy["door screw"] + toy["lock nut"], toy["battery door"]
    if not all(overlap(screw.translate((0, 0, z)), door) for z in (-1, 1)):
        yield "The door's screw can come out of the door."


def unmarked(toy: Model) -> Iterator[str]:
    """Each warning is cut into the base, and has floor behind all of it."""
    cut = union(housing.warnings(toy.plan))
    behind = prism(cut.project(), housing.FLOOR - 0.5, housing.FLOOR - 0.1)
    if overlap(cut, toy["base"]) or (behind - toy["base"]).volume() >= 0.1:
        yield "The base lacks its age mark."


def touchable(toy: Model) -> Iterator[str]:
    """Rolls a fingertip everywhere that it can get, with the door open."""
    away = ("battery door", "door screw", "lock nut", "cells")
    barrier = union(toy[name] for name in toy.pieces if name not in (*away, *toy.on_board))
    low, high = np.reshape(barrier.bounding_box(), (2, 3)) + np.array([[-FINGER], [FINGER]])
    clear = ndimage.distance_transform_edt(~_voxels(barrier, low, high)) * _VOXEL > FINGER / 2
    regions, _ = ndimage.label(clear)
    reach = ndimage.distance_transform_edt(regions != regions[0, 0, 0]) * _VOXEL
    for name in (*toy.on_board, "speaker"):
        corners = toy[name].refine_to_length(2).to_mesh64().vert_properties[:, :3]
        x, y, z = ((corners - low) / _VOXEL).round().astype(int).T
        if name not in _MEANT_TO_BE_REACHED and reach[x, y, z].min() < FINGER / 2:
            yield f"A finger can touch {name}."


def _voxels(solid: Manifold, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """Whether each is inside, which it is after an odd number of faces along its upright ray."""
    crossings = np.zeros(np.ceil((high - low) / _VOXEL).astype(int), np.uint8)
    for column in np.ndindex(crossings.shape[:2]):
        x, y = low[:2] + _VOXEL * np.array(column)
        for hit in solid.ray_cast((x, y, low[2]), (x, y, high[2])):
            crossings[column][math.ceil((hit.position[2] - low[2]) / _VOXEL) :] ^= 1
    return crossings.astype(bool)
