"""Paints smooth, lit shapes at any size. A shape is each pixel's signed distance from its edge."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, Concatenate

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from simon_tools.common.palette import SHAPES, Point, Rgb
from simon_tools.play.window.stage import Details, Picture, picture

Field = NDArray[np.floating[Any]]  # a value for each pixel, negative inside a shape

BRIGHT: Rgb = (244, 247, 255)
MUTED: Rgb = (163, 175, 220)
GOLD: Rgb = (255, 216, 120)
DARK: Rgb = (12, 16, 40)
EDGE: Rgb = (84, 98, 164)
CHOICE: Rgb = (120, 245, 255)
DANGER: Rgb = (255, 96, 150)


def ramp(field: Field, zero: float, one: float) -> Field:
    return np.clip((field - zero) / (one - zero), 0, 1)


class Painting:
    """Its origin is in the middle, y runs down, and a unit is `scale` pixels."""

    def __init__(self, width: float, height: float, scale: float) -> None:
        self._scale = scale
        # Even sizes keep the origin between pixels, so that centered paintings line up.
        columns, rows = (2 * max(1, math.ceil(side * scale / 2)) for side in (width, height))
        self.x: Field = (np.arange(columns, dtype=np.float32)[None] + 0.5 - columns / 2) / scale
        self.y: Field = (np.arange(rows, dtype=np.float32)[:, None] + 0.5 - rows / 2) / scale
        self._planes = np.zeros((4, rows, columns), np.float32)  # premultiplied RGBA

    def disk(self, radius: float, center: Point = (0, 0)) -> Field:
        distance: Field = np.sqrt((self.x - center[0]) ** 2 + (self.y - center[1]) ** 2) - radius
        return distance

    def box(self, size: Point, rounding: float, center: Point = (0, 0)) -> Field:
        x = np.abs(self.x - center[0]) - size[0] / 2 + rounding
        y = np.abs(self.y - center[1]) - size[1] / 2 + rounding
        outside = np.sqrt(np.maximum(x, 0) ** 2 + np.maximum(y, 0) ** 2)
        distance: Field = outside + np.minimum(np.maximum(x, y), 0) - rounding
        return distance

    def polygon(self, corners: Sequence[Point]) -> Field:
        nearest = np.full(self._planes.shape[1:], np.inf, np.float32)
        is_inside = np.zeros(nearest.shape, bool)
        for (ax, ay), (bx, by) in pairwise([*corners, corners[0]]):
            x, y, dx, dy = self.x - ax, self.y - ay, bx - ax, by - ay
            along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1)
            nearest = np.minimum(nearest, (x - along * dx) ** 2 + (y - along * dy) ** 2)
            is_inside ^= ((self.y < ay) != (self.y < by)) & ((x * dy < y * dx) == (dy > 0))
        return np.where(is_inside, -np.sqrt(nearest), np.sqrt(nearest))

    def emblem(self, color: int, radius: float) -> Field:
        """A color's own shape."""
        return self.polygon([(x * radius, -y * radius) for x, y in SHAPES[color]])

    def cover(self, shape: Field) -> Field:
        """How much of each pixel the shape covers."""
        return np.clip(0.5 - shape * self._scale, 0, 1)

    def wash(self, ink: Rgb, opacity: Field) -> None:
        for plane, value in zip(self._planes, (*ink, 255), strict=True):
            plane += (value - plane) * opacity

    def fill(self, shape: Field, ink: Rgb, opacity: Field | float = 1) -> None:
        self.wash(ink, self.cover(shape) * opacity)

    def glow(self, shape: Field, ink: Rgb, reach: float, opacity: float = 1) -> None:
        self.wash(ink, ramp(shape, reach, 0) ** 3 * opacity)

    def bevel(self, shape: Field, width: float, shine: float, shade: float) -> None:
        """Round the edge off, under a light from above. A negative `width` makes a hollow."""
        down, right = np.gradient(shape * self._scale)
        facing = (-0.9 * down - 0.4 * right) * math.copysign(1, width)
        facing *= ramp(shape, -abs(width), 0) ** 2 * self.cover(shape)
        self.wash((255, 255, 255), np.clip(facing * shine, 0, 1))
        self.wash((0, 0, 12), np.clip(facing * -shade, 0, 1))

    def image(self) -> Surface:
        planes = self._planes.copy()
        planes[:3] *= 255 / np.maximum(planes[3], 0.01)
        pixels = np.clip(planes[[2, 1, 0, 3]] + 0.5, 0, 255).astype(np.uint8).transpose(1, 2, 0)
        return pygame.image.frombytes(pixels.tobytes(), pixels.shape[1::-1], "BGRA")


def painted(
    width: float, height: float
) -> Callable[[Callable[Concatenate[Painting, Details], None]], Callable[Details, Picture]]:
    """As `picture`, for a function that fills a Painting of this size."""

    def decorate(fill: Callable[..., None]) -> Callable[..., Picture]:
        def paint(unit: float, *details: Any) -> Surface:
            art = Painting(width, height, unit)
            fill(art, *details)
            return art.image()

        return picture(paint)

    return decorate
