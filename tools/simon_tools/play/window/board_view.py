"""The Simon Sorry! board on the screen, with its pawns. A unit is a millimeter of the print."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np
import pygame
import pypdfium2  # type: ignore[import-untyped]
from pygame import Surface

from simon_tools.common.palette import RGB, WHITE, Point, Rgb, mix
from simon_tools.common.pen import Pen
from simon_tools.play.tabletop import Tabletop
from simon_tools.play.window.flights import Flights, Pose
from simon_tools.play.window.lettering import plate, text
from simon_tools.play.window.paint import (
    BRIGHT,
    CHOICE,
    DANGER,
    DARK,
    GOLD,
    Painting,
    painted,
    ramp,
)
from simon_tools.play.window.stage import Stage, picture
from simon_tools.sorry import board
from simon_tools.sorry.printing.artwork import draw_bare_board
from simon_tools.sorry.referee import Move

STATION_PAD_SIDE = 75.0  # as large as the printed case
_STANCE = 3.0  # a rocket stands with its fins on the space
_REACH = 4.0  # a click this near a space counts, as on a rocket's nose
_PAPER = 200, 202, 222  # white would outshine the toy's lights and the pawns


def on_stage(point: Point, height: float = 0) -> Point:
    """The board's y runs up."""
    return point[0], -point[1] - height


def space_at(point: Point) -> board.Space | None:
    def outside(space: board.Space) -> float:
        return math.dist(point, on_stage(space.center)) - space.radius

    nearest = min(board.SPACES, key=outside)
    return nearest if outside(nearest) <= _REACH else None


def draw_ground(stage: Stage, table: Tabletop) -> None:
    """Dimmed while there are moves on offer, so that their marks stand out."""
    rim = plate((board.SIDE + 6, board.SIDE + 6), 4)
    stage.put(rim)
    stage.put(printed(draw_bare_board, (board.SIDE, board.SIDE), _PAPER))
    if table.moves:
        stage.within((0, 0), opacity=0.36).put(rim)


def draw_pawns(stage: Stage, table: Tabletop, flights: Flights, now: float) -> None:
    """A ring marks every pawn that may move and every landing, bolder for the move in focus."""
    focus, rings = table.focus, {}
    for move in sorted(table.moves, key=lambda move: move is focus):
        for space in (end for way in move.journeys for end in (way.origin, way.destination)):
            ink = GOLD if space is table.picked else CHOICE if move is focus else BRIGHT
            rings[space] = _ring(space.radius, ink, move is focus)
    for space, ring in rings.items():
        stage.put(ring, on_stage(space.center))
    if focus and len(focus.journeys) == 1:
        _draw_path(stage, focus)
    poses = [(flights.pose(p, space, now), p.color) for p, space in table.places.items()]
    for pose, color in sorted(poses, key=lambda item: (item[0].height, -item[0].point[1])):
        stage.put(_shadow(), on_stage(pose.point, -3))
        stage.put(_posed(color, pose), on_stage(pose.point, _STANCE + pose.height))
    for way in focus.bumps if focus else ():
        stage.within(on_stage(way.origin.center)).put(_cross(), (10, -11))


def _draw_path(stage: Stage, move: Move) -> None:
    """Counts out the steps, and shows the pawn's ghost where it would end."""
    way = move.journeys[0]
    labels = [str(count + 1) for count in range(len(way.steps))] + ["»"] * len(way.slide)
    for space, label in zip((*way.steps, *way.slide)[:-1], labels, strict=False):
        stage.put(_counter(), on_stage(space.center))
        stage.put(text(label, 9.5, CHOICE, bold=True), on_stage(space.center))
    if all(way.destination is not bumped.origin for bumped in move.bumps):
        spot = on_stage(way.destination.spot(way.pawn.number), _STANCE)
        stage.within(spot, opacity=0.55).put(rocket(way.pawn.color))


@picture
def printed(unit: float, draw: Callable[[Pen], None], size: Point, paper: Rgb = WHITE) -> Surface:
    """A page of the print, rendered for the screen, so that the two can never differ."""
    with pypdfium2.PdfDocument(_pdf(draw, size)) as document:
        scale = (round(size[0] * unit) - 0.01) / document[0].get_width()
        pixels = document[0].render(scale, rev_byteorder=True).to_numpy()
        image = Surface(pixels.shape[1::-1])
        pygame.surfarray.blit_array(image, pixels[..., :3].swapaxes(0, 1))
    image.fill(paper, special_flags=pygame.BLEND_RGB_MULT)
    return image


@cache
def _pdf(draw: Callable[[Pen], None], size: Point) -> bytes:
    pen = Pen("", size=size)
    with pen.page():
        draw(pen)
    return pen.pdf()


@picture
def _posed(unit: float, color: int, pose: Pose) -> Surface:
    image = rocket(color)(unit)
    if pose.spin or pose.height:
        return pygame.transform.rotozoom(image, pose.spin, 1 + pose.height / 90)
    return image


@painted(32, 40)
def rocket(art: Painting, color: int) -> None:
    """Outlined in black and in white, to stand out on a moon and on its own planet."""
    flanks = np.maximum(art.disk(24, (15.6, 3)), art.disk(24, (-15.6, 3)))
    body = np.maximum(flanks, art.y - 11)
    fins = art.polygon([(0, -4), (11, 7.5), (11, 14), (5, 10), (-5, 10), (-11, 14), (-11, 7.5)])
    outline = np.minimum(body, fins - 0.5)
    art.glow(outline - 1.6, DARK, 2.4, 0.6)
    art.fill(outline - 2.1, WHITE)
    art.fill(outline - 1, DARK)
    art.fill(fins - 0.5, mix(RGB[color], DARK, 0.3))
    art.fill(body - 0.6, DARK)
    art.fill(body, RGB[color])
    art.fill(body, DARK, 0.35 * ramp(art.x, 0, 9))
    art.bevel(body, 3, 0.7, 0.3)
    art.y = art.y - 2
    porthole = art.emblem(color, 5.6)
    art.fill(porthole - 0.8, DARK)
    art.fill(porthole, WHITE)


@painted(32, 32)
def _shadow(art: Painting) -> None:
    art.glow(art.disk(7), DARK, 9, 0.5)


@painted(80, 80)
def _ring(art: Painting, radius: float, ink: Rgb, is_bold: bool) -> None:
    line = abs(art.disk(radius + 1.5)) - (1.5 if is_bold else 0.8)
    art.glow(line, ink, 7, 0.9 if is_bold else 0.5)
    art.fill(line - 0.6, DARK, 0.8)
    art.fill(line, ink)


@painted(20, 20)
def _counter(art: Painting) -> None:
    """A small disk, to bear a step's number."""
    art.fill(art.disk(8.4), CHOICE)
    art.fill(art.disk(7.4), DARK)


@painted(16, 16)
def _cross(art: Painting) -> None:
    """Marks a pawn that would be bumped."""
    art.fill(art.disk(7), DARK)
    art.fill(art.disk(6.2), DANGER)
    art.x, art.y = (art.x + art.y) / math.sqrt(2), (art.x - art.y) / math.sqrt(2)
    art.fill(np.minimum(art.box((8, 1.8), 0.9), art.box((1.8, 8), 0.9)), BRIGHT)
