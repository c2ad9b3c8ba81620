"""The committed PDF, measured as it prints, and the box that it is a template for."""

from itertools import combinations
from math import dist

import numpy as np
import pypdfium2
import pytest
from simon_hardware import arcade_box as box
from simon_hardware import paths

from simon_tools.common.facts import layout
from simon_tools.common.palette import RGB, WHITE, bearing

DOTS_PER_MM = 4


def printed(pdf):
    pages = pypdfium2.PdfDocument(pdf)
    return [
        np.array(page.render(DOTS_PER_MM * 25.4 / 72).to_pil().convert("RGB")) for page in pages
    ]


@pytest.fixture(scope="module")
def pages():
    return printed(paths.ARCADE_LID.read_bytes())


def ink(page, x, y):
    left, bottom = box.LID_MIDDLE[0] + x, box.LID_MIDDLE[1] + y
    return tuple(page[-round(bottom * DOTS_PER_MM), round(left * DOTS_PER_MM)])


def test_it_is_current(pages):
    fresh = box.pdf()
    if fresh != paths.ARCADE_LID.read_bytes():  # as it is with another ReportLab
        assert np.array_equal(pages, printed(fresh)), "run hardware/make arcade"


def test_each_page_fits_a4_and_letter_with_a_margin_and_has_a_true_ruler(pages):
    for page in pages:
        height, width = np.divide(page.shape[:2], DOTS_PER_MM)
        assert width < 210.5
        assert height < 279.5
        inked, margin = page.min(axis=2) < 200, 9 * DOTS_PER_MM
        assert inked.sum() == inked[margin:-margin, margin:-margin].sum()
        ruler = np.flatnonzero(inked[-16 * DOTS_PER_MM])
        assert np.ptp(ruler) / DOTS_PER_MM == pytest.approx(100, abs=0.5)


@pytest.mark.parametrize("key", range(8))
def test_a_hole_has_its_size_and_lies_in_its_color(pages, key):
    x, y = box.BUTTONS[key]
    outward = np.sign(x)
    assert ink(pages[0], x + outward * 13, y) == WHITE
    assert ink(pages[0], x + outward * 15.5, y) != WHITE
    assert ink(pages[0], x + outward * 22, y) == pytest.approx(RGB[key % 4], abs=2)


def test_the_colors_run_clockwise_as_the_firmware_sweeps_them():
    from_top_left = sorted(layout.COLORS, key=lambda color: (bearing(box.ON_PAD[color]) + 90) % 360)
    assert tuple(from_top_left) == layout.CLOCKWISE


def test_the_nuts_clear_each_other_and_the_walls():
    assert min(dist(*pair) for pair in combinations(box.BUTTONS, 2)) > box.NUT + 5
    assert np.all(np.abs(box.BUTTONS) + box.NUT / 2 < np.divide(box.LID, 2) - box.WALL)


def test_the_guide_gives_the_boxs_sizes():
    (width, depth), height = box.LID, box.INSIDE_HEIGHT
    guide = (paths.HARDWARE / "arcade.md").read_text(encoding="utf-8")
    assert f"Lid and floor: {width:g} × {depth:g} mm, {box.LID_THICKNESS:g} mm thick" in guide
    assert f"{depth:g} × {height:g} mm and two {width - 2 * box.WALL:g} × {height:g} mm" in guide
