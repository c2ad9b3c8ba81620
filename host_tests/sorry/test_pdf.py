import math
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
import trimesh

from simon_tools.cli import main
from simon_tools.common import palette
from simon_tools.common.errors import SimonError
from simon_tools.common.facts import layout
from simon_tools.common.palette import RGB
from simon_tools.sorry import board
from simon_tools.sorry.printing.artwork import toy_outline
from simon_tools.sorry.printing.pdf import BOARD_CENTER, write_board

POINTS_PER_MM = 72 / 25.4
DOTS_PER_MM = 2
PAWN_PAGE, RULES_PAGE = 4, 5
SHELL = Path(__file__).parents[2] / "hardware" / "case" / "shell.stl"


def printed(folder, *options):
    assert main(["board", "--out", str(folder / "board.pdf"), *options]) == 0
    return pypdfium2.PdfDocument(folder / "board.pdf")


@pytest.fixture(scope="module")
def document(tmp_path_factory):
    with printed(tmp_path_factory.mktemp("print")) as opened:
        yield list(opened)  # parsing a page takes longer than anything done with it


@pytest.fixture(scope="module")
def pages(document):
    return rendered(document)


@pytest.fixture(scope="module")
def low_ink_pages(tmp_path_factory):
    with printed(tmp_path_factory.mktemp("print"), "--low-ink") as opened:
        return rendered(opened[page] for page in range(PAWN_PAGE))


@pytest.fixture(scope="module")
def joined(pages):
    return join(pages)


def rendered(document):
    scale = DOTS_PER_MM / POINTS_PER_MM * 0.999999  # or rounding up adds a row of dots
    return [page.render(scale, rev_byteorder=True).to_numpy().astype(int) for page in document]


def tile(page):
    side = round(board.SIDE / 2 * DOTS_PER_MM)
    right = round(BOARD_CENTER[0] * DOTS_PER_MM)
    bottom = len(page) - round(BOARD_CENTER[1] * DOTS_PER_MM)
    return page[bottom - side : bottom, right - side : right]


def join(pages):
    """The tiles, cut out and laid clockwise from the top left."""
    green, red, blue, yellow = (
        np.rot90(tile(page), -turns) for turns, page in enumerate(pages[:PAWN_PAGE])
    )
    return np.vstack([np.hstack([green, red]), np.hstack([yellow, blue])])


def darkness(dots):
    return 1 - dots.mean() / 255


def ink_at(joined, x, y):
    row, column = (math.floor((board.SIDE / 2 + reach) * DOTS_PER_MM) for reach in (-y, x))
    return tuple(joined[row, column])


def test_six_pages_fit_both_papers_with_a_margin_for_the_printer(document, pages):
    assert len(document) == 6
    margin = 9 * DOTS_PER_MM
    for page, dots in zip(document, pages, strict=True):
        width, height = (points / POINTS_PER_MM for points in page.get_size())
        assert round(width, 2) <= 210  # A4
        assert height <= 279.4  # US Letter
        inked = (dots < 255).any(axis=2)
        assert 0 < inked[margin:-margin, margin:-margin].sum() == inked.sum()


def test_pages_are_vectors_only(document):
    kinds = {item.type for page in (0, PAWN_PAGE) for item in document[page].get_objects()}
    assert pypdfium2.raw.FPDF_PAGEOBJ_PATH in kinds
    assert pypdfium2.raw.FPDF_PAGEOBJ_IMAGE not in kinds


def test_track_is_printed_where_the_referee_has_it(joined):
    for space in board.TRACK:
        outward = palette.bearing(space.center)
        inside, outside = (
            ink_at(joined, *palette.polar(outward + 3.3, board.TRACK_RADIUS + reach))
            for reach in (7, 17)
        )
        assert sum(inside) > sum(outside) + 100, space


@pytest.mark.parametrize("color", layout.COLORS)
def test_each_colors_spaces_carry_its_shape(joined, color):
    planets = board.START[color], board.HOME[color]
    marked = [planet.spot(number) for planet in planets for number in range(board.PAWNS_EACH)]
    marked += [board.SLIDE[color][0].center]
    for space in (board.LAUNCH[color], board.ENTRY[color], *board.SAFETY[color]):
        marked.append(palette.polar(palette.bearing(space.center), math.hypot(*space.center) - 3))
    assert {ink_at(joined, *point) for point in marked} == {RGB[color]}


def test_center_has_the_outline_of_the_printed_case(joined):
    case = trimesh.load_mesh(SHELL)
    width, length, _ = case.extents
    assert np.hypot(*case.vertices.T[:2]).max() < board.DOCK_RADIUS
    for side in (-1, 1):
        for x, y in ((side * (width / 2 - 1), 50), (20, side * (length / 2 - 1)), (side * 22, 1)):
            assert ink_at(joined, x, y) == (255, 255, 255)
    outline = np.array(toy_outline())
    rim = case.vertices[case.vertices[:, 2] > 10, :2]
    assert np.ptp(outline, axis=0) == pytest.approx((width, length), abs=0.1)
    assert np.linalg.norm(outline[:, None] - rim, axis=2).min(axis=1).max() < 1.5


def test_low_ink_tiles_are_pale_and_keep_every_space_and_their_edges(pages, low_ink_pages):
    for full, pale in zip(pages[:PAWN_PAGE], low_ink_pages, strict=True):
        assert darkness(tile(full)) > 0.5
        assert darkness(tile(pale)) < 0.12
        assert (tile(pale)[0].min(axis=1) < 240).all()
        assert (tile(pale)[:, 0].min(axis=1) < 240).all()
    joined = join(low_ink_pages)
    for space in board.SPACES:
        for bearing in range(0, 360, 45):
            across = (palette.polar(bearing, space.radius - step / 4) for step in range(8))
            x, y = space.center
            assert min(min(ink_at(joined, x + dx, y + dy)) for dx, dy in across) < 200, space


def test_each_flap_names_the_tile_that_lies_over_it(document):
    for page, neighbor in enumerate(["yellow", "green", "red", "blue"]):
        assert f"Glue the {neighbor} tile here" in document[page].get_textpage().get_text_range()


@pytest.mark.parametrize("color", layout.COLORS)
def test_three_pawns_of_each_color(pages, color):
    strips = pages[PAWN_PAGE][:, : 125 * DOTS_PER_MM]
    columns = (strips == RGB[color]).all(axis=2).any(axis=0)
    assert np.count_nonzero(np.diff(columns.astype(int)) == 1) == 3


def test_rules_cover_the_toy_and_the_board(document):
    words = " ".join(document[RULES_PAGE].get_textpage().get_text_range().split())
    for topic in ("Press your color", "Your turn", "“Sorry!”", "“Switch!”", "slide", "Winning"):
        assert topic in words


def test_folder_as_output_is_a_clear_error(tmp_path):
    with pytest.raises(SimonError, match="is a folder"):
        write_board(tmp_path)
