"""How each piece moves into place. The order of the steps is read from the guide."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from manifold3d import Manifold

from simon_hardware import HardwareError, paths
from simon_hardware.case.toy import Model
from simon_hardware.solids import Vector

Pose = tuple[float, float, float, float]  # a shift from its place, and a tilt about x in degrees

_FROM_ABOVE: tuple[Pose, ...] = ((0, 0, 30, 0),)
_FROM_BELOW: tuple[Pose, ...] = ((0, 0, -30, 0),)


@dataclass(frozen=True)
class Move:
    """A piece joins another, and brings along whatever has been put together with it."""

    piece: str
    onto: str
    way: tuple[Pose, ...]  # the poses that it passes through before its place
    pivot: Vector = (0, 0, 0)

    def posed(self, pose: Pose, solid: Manifold) -> Manifold:
        centered = solid.translate(tuple(-np.array(self.pivot)))
        return centered.rotate((pose[3], 0, 0)).translate(tuple(np.add(self.pivot, pose[:3])))

    def poses(self) -> Iterator[Pose]:
        """Closer together than the thinnest wall is thick."""
        for start, end in pairwise((*self.way, (0, 0, 0, 0))):
            count = math.ceil(math.dist(start, end) / 0.75)
            yield from map(tuple, np.linspace(start, end, count, endpoint=False))


Joining = tuple[Move, list[str], list[str]]  # with the pieces that move, and those that wait


def steps(toy: Model) -> dict[str, list[Move]]:
    _, tabs, _, _, _, inner_face = toy["battery door"].bounding_box()
    tilted: tuple[Pose, ...] = (
        (0, 8, -25, -16),
        (0, 3.8, -1.2, -16),
        (0, 3.2, 0.2, -16),
        (0, 1.3, 0.2, -16),
        (0, 0.1, 0.1, -4),
        (0, 0, -0.2, -2),
    )
    return {
        "speaker": [Move("speaker", "core", _FROM_BELOW)],
        "lid": [Move("speaker lid", "core", _FROM_BELOW)],
        "caps": [Move(name, "board", _FROM_ABOVE) for name in toy.caps_and_crests],
        "core": [Move("core", "board", _FROM_ABOVE)],
        "nut": [
            Move("nut", "base", ((0, -12, 30, 0), (0, -12, 0, 0))),
            Move("POWER button", "base", _FROM_ABOVE),
        ],
        "holder": [
            Move("holder", "base", _FROM_ABOVE),
            Move("battery roof", "base", ((0, 0, 45, 0),)),
        ],
        "wires": [],
        "board": [Move("board", "base", _FROM_ABOVE)],
        "shell": [Move("shell", "base", ((0, 0, 42, 0),))],
        "screws": [Move("screws", "base", ((0, 0, -42, 0),)), Move("feet", "base", _FROM_BELOW)],
        "door": [
            Move("door screw", "battery door", _FROM_BELOW),
            Move("lock nut", "battery door", ((0, 0, 22, 0),)),
        ],
        "cells": [
            Move("cells", "base", ((0, 0, -12, 0),)),
            Move("battery door", "base", tilted, (0, tabs, inner_face)),
        ],
    }


def guide_order() -> list[str]:
    return re.findall(r"case-step-(\w+)\.jpg", paths.CASE_GUIDE.read_text(encoding="utf-8"))


def joinings(toy: Model, order: list[str]) -> Iterator[tuple[str, list[Joining]]]:
    """By step."""
    moves = steps(toy)
    if sorted(order) != sorted(moves):
        raise HardwareError(f"case.md must show each of these steps once: {', '.join(moves)}.")
    groups = {name: [name] for name in toy.pieces} | dict.fromkeys(toy.on_board, toy.on_board)
    for step in order:
        joined = []
        for move in moves[step]:
            moving, waiting = groups[move.piece], groups[move.onto]
            joined.append((move, moving, waiting))
            groups |= dict.fromkeys(moving + waiting, sorted({*moving, *waiting}))
        yield step, joined
