"""The colors and geometry that the screen and the print share.

Each of the toy's colors has a shape too, for color-blind players.
"""

import math

from simon_tools.common.facts import layout

Rgb = tuple[int, int, int]
Point = tuple[float, float]

WHITE: Rgb = (255, 255, 255)


def mix(one: Rgb, other: Rgb, share: float) -> Rgb:
    """`one`, taken `share` of the way to `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def polar(bearing: float, distance: float) -> Point:
    """The point at `bearing` degrees clockwise from straight up."""
    angle = math.radians(bearing)
    return distance * math.sin(angle), distance * math.cos(angle)


def bearing(point: Point) -> float:
    return math.degrees(math.atan2(*point)) % 360


def _polygon(corners: int, radii: tuple[float, ...], first_degrees: float = 0) -> tuple[Point, ...]:
    return tuple(
        polar(first_degrees + 360 * corner / corners, radii[corner % len(radii)])
        for corner in range(corners)
    )


RGB: dict[int, Rgb] = {
    layout.GREEN: (46, 184, 106),
    layout.RED: (230, 62, 62),
    layout.YELLOW: (255, 203, 45),
    layout.BLUE: (36, 100, 224),
}

SHAPE_NAMES = ("triangle", "circle", "star", "square")  # by color, as are their symbols
SYMBOLS = "▲●★■"

# Within the unit circle, y upward. The fuller shapes are smaller, so that all weigh about the same.
SHAPES: dict[int, tuple[Point, ...]] = {
    layout.GREEN: _polygon(3, (1,)),
    layout.RED: _polygon(72, (0.75,)),
    layout.YELLOW: _polygon(10, (1, 0.45)),
    layout.BLUE: _polygon(4, (0.92,), 45),
}
