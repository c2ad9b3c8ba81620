import math
from itertools import combinations, pairwise

import pytest

from simon_tools.common.facts import layout
from simon_tools.sorry import board

each_color = pytest.mark.parametrize("color", layout.COLORS)


def test_no_two_spaces_touch():
    for one, other in combinations(board.SPACES, 2):
        assert math.dist(one.center, other.center) > one.radius + other.radius, (one, other)


def test_every_space_is_whole_on_one_tile_and_clear_of_the_toy():
    for space in board.SPACES:
        x, y = map(abs, space.center)
        assert space.radius < min(x, y), space
        assert max(x, y) + space.radius < board.SIDE / 2, space
        assert math.hypot(x, y) - space.radius > board.DOCK_RADIUS, space


def test_pawns_fit_their_spaces_and_do_not_crowd_a_start_or_home():
    for space in board.SPACES:
        spots = [space.spot(number) for number in range(board.PAWNS_EACH)]
        for spot in spots:
            assert math.dist(spot, space.center) + board.PAWN_RADIUS <= space.radius, space
        if space.kind in (board.Kind.START, board.Kind.HOME):
            assert min(math.dist(*pair) for pair in combinations(spots, 2)) > 2 * board.PAWN_RADIUS


def test_track_runs_clockwise():
    for (x, y), (next_x, next_y) in pairwise(space.center for space in board.TRACK):
        assert x * next_y - y * next_x < 0


@pytest.mark.parametrize(
    ("color", "right", "far"),
    [
        (layout.GREEN, False, True),
        (layout.RED, True, True),
        (layout.BLUE, True, False),
        (layout.YELLOW, False, False),
    ],
)
def test_colors_lie_as_on_the_naboo_pad(color, right, far):
    for x, y in (board.START[color].center, board.HOME[color].center):
        assert (x > 0, y > 0) == (right, far)


@each_color
def test_route_is_one_lap_of_neighboring_spaces_then_three_safe_ones(color):
    route = board.ROUTE[color]
    kinds = [space.kind.value for space in route]
    assert kinds == ["start"] + ["track"] * len(board.TRACK) + ["safety"] * 3 + ["home"]
    assert len(set(route)) == len(route)
    for one, other in pairwise(route):
        assert math.dist(one.center, other.center) - one.radius - other.radius < board.PAWN_RADIUS


def test_slides_share_no_space_with_each_other_or_a_marked_one():
    marked = [space for slide in board.SLIDE.values() for space in slide]
    marked += [*board.LAUNCH.values(), *board.ENTRY.values()]
    assert len(set(marked)) == len(marked)
    assert set(marked) <= set(board.TRACK)
