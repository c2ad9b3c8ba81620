"""What is engraved or cut out: lettering, and the shapes that the virtual toy shows."""

import math

from manifold3d import CrossSection

from simon_hardware.solids import Point, disk, merged, polygon, rectangle, stroke

# Capitals of one even stroke, which a 0.4 mm nozzle can leave open at any size.
# Each letter's lines. A point is two digits: 0-4 across and 0-6 up.
_LETTERS = {
    "+": "03 43, 21 25",
    "3": "05 16 36 45 44 33 23, 33 42 41 30 10 01",
    "A": "00 04 26 44 40, 02 42",
    "B": "00 06 36 45 44 33 03, 33 42 41 30 00",
    "C": "45 36 16 05 01 10 30 41",
    "D": "00 06 36 45 41 30 00",
    "E": "46 06 00 40, 03 33",
    "F": "46 06 00, 03 33",
    "G": "45 36 16 05 01 10 30 41 43 23",
    "H": "00 06, 40 46, 03 43",
    "I": "00 06",
    "L": "06 00 40",
    "M": "00 06 23 46 40",
    "N": "00 06 40 46",
    "O": "10 01 05 16 36 45 41 30 10",
    "P": "00 06 36 45 44 33 03",
    "R": "00 06 36 45 44 33 03, 23 40",
    "S": "45 36 16 05 04 13 33 42 41 30 10 01",
    "T": "06 46, 26 20",
    "U": "06 01 10 30 41 46",
    "W": "06 00 23 40 46",
    "Y": "06 23 46, 23 20",
}

# The distances of the corners from the middle, clockwise from the first one's bearing.
_SHAPES = {
    "green": ((1,) * 3, 0),
    "red": ((0.75,) * 72, 0),
    "yellow": ((1, 0.45) * 5, 0),
    "blue": ((0.92,) * 4, 45),
}


def text(words: str, height: float, at: Point = (0, 0), width: float = 0.68) -> CrossSection:
    """Centered on `at`. A letter's width is given as a part of its height."""
    weight = max(0.7, height / 6)
    across, up = (height * width - weight) / 4, (height - weight) / 6
    lines, x = [], 0.0
    for letter in words:
        if letter == " ":
            x += 3 * across
            continue
        drawn = [
            [(x + int(dot[0]) * across, int(dot[1]) * up) for dot in line.split()]
            for line in _LETTERS[letter].split(",")
        ]
        lines += drawn
        x = max(point[0] for line in drawn for point in line) + weight + max(0.65, height / 6)
    strokes = merged(stroke(line, weight) for line in lines)
    left, low, right, high = strokes.bounds()
    return strokes.translate((at[0] - (left + right) / 2, at[1] - (low + high) / 2))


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
