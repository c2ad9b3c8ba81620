"""Prints each part's reference and value in the nearest free spot beside it."""

from collections.abc import Iterator
from typing import Any

import pcbnew

from simon_hardware.draft.canvas import Point, from_kicad, size_of, style_text
from simon_hardware.errors import HardwareError

_SIZE = 0.8
_LINE = 1.25
_MARGIN = 0.12

Box = tuple[Point, Point]  # center and size


def place(board: Any, footprints: list[Any]) -> None:
    """On the underside, which must have all its other printing by now."""
    taken = [_box(pad) for pad in board.GetPads()]
    for footprint in board.GetFootprints():
        taken += _printed(footprint)
    taken += [_box(item) for item in board.GetDrawings() if item.GetLayer() == pcbnew.B_SilkS]
    for footprint in footprints:
        texts = footprint.Reference(), footprint.Value()
        for text in texts:
            style_text(text, pcbnew.B_SilkS, (0, 0), _SIZE)
            text.SetTextAngle(-footprint.GetOrientation())
        widths = [pcbnew.ToMM(text.GetTextBox().GetWidth()) for text in texts]
        for spots in _spots(_body(footprint), *widths):
            boxes = [
                (spot, (width, _SIZE + 0.15)) for spot, width in zip(spots, widths, strict=True)
            ]
            if not any(_overlap(box, other) for box in boxes for other in taken):
                break
        else:
            raise HardwareError(f"No room to print {footprint.GetReference()}: move a part.")
        taken += boxes
        for text, spot in zip(texts, spots, strict=True):
            style_text(text, pcbnew.B_SilkS, spot, _SIZE, -round(footprint.GetOrientationDegrees()))


def _box(item: Any) -> Box:
    box = item.GetBoundingBox()
    return from_kicad(box.GetCenter()), size_of(box)


def _body(footprint: Any) -> Box:
    shapes = [item for item in footprint.GraphicalItems() if item.GetLayer() == pcbnew.B_SilkS]
    whole, *others = (item.GetBoundingBox() for item in (*footprint.Pads(), *shapes))
    for other in others:
        whole.Merge(other)
    return from_kicad(whole.GetCenter()), size_of(whole)


def _printed(footprint: Any) -> list[Box]:
    """A module's sockets leave room between them; any other part fills its outline."""
    if footprint.GetPadCount() > 8:
        items = footprint.GraphicalItems()
        return [_box(item) for item in items if item.GetLayer() == pcbnew.B_SilkS]
    return [_body(footprint)] if footprint.IsFlipped() else []


def _spots(body: Box, reference: float, value: float) -> Iterator[tuple[Point, Point]]:
    """Places for two texts of these widths, best first. Seen from below, x runs to the left."""
    (x, y), (width, height) = body
    for shift in (0, 0.6, -0.6, 1.2, -1.2, 2, -2):
        for side in (-1, 1):
            row = y + side * (height / 2 + 0.65)
            yield (x + shift + value / 2 + 0.2, row), (x + shift - reference / 2 - 0.2, row)
        for side in (-1, 1):
            row = y + side * (height / 2 + 0.65 + _LINE / 2)
            yield (x + shift, row - _LINE / 2), (x + shift, row + _LINE / 2)
        for side in (-1, 1):
            column = x + side * (width / 2 + max(reference, value) / 2 + 0.25)
            yield (column, y + shift - _LINE / 2), (column, y + shift + _LINE / 2)


def _overlap(one: Box, other: Box) -> bool:
    return all(
        abs(one[0][axis] - other[0][axis]) < (one[1][axis] + other[1][axis]) / 2 + _MARGIN
        for axis in (0, 1)
    )
