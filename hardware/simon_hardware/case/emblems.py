"""The shapes that the virtual toy shows: one for each color, each side's crest, and the grille."""

import math

from manifold3d import CrossSection

from simon_hardware.case.solids import disk, merged, polygon, rectangle, stroke

# The distances of the corners from the middle, clockwise from the first one's bearing.
_SHAPES = {
    "green": ((1,) * 3, 0),
    "red": ((0.75,) * 72, 0),
    "yellow": ((1, 0.45) * 5, 0),
    "blue": ((0.92,) * 4, 45),
}


def shape(color: str, radius: float) -> CrossSection:
    return _star(*_SHAPES[color]).scale((radius, radius))


def crest(pad: int) -> CrossSection:
    if pad == 0:
        return _star((4.3, 1.4) * 4)
    return _star((4.1,) * 6) - _star((3.1,) * 6) + disk(1.3)


def grille() -> CrossSection:
    """Slots in the shape of a sound wave."""
    lengths = enumerate((6, 15, 10, 22, 10, 15, 6), start=-3)
    return merged(rectangle(length, 2, (0, 3.3 * step), 0.99) for step, length in lengths)


def power() -> CrossSection:
    ring = disk(2.1) - disk(1.45) - rectangle(2, 3, (0, 1.5))
    return ring + stroke([(0, 0.2), (0, 1.9)], 0.65)


def _star(distances: tuple[float, ...], first_bearing: float = 0) -> CrossSection:
    angles = (math.radians(first_bearing + 360 * i / len(distances)) for i in range(len(distances)))
    return polygon(
        [(r * math.sin(a), r * math.cos(a)) for r, a in zip(distances, angles, strict=True)]
    )
