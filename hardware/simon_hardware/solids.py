"""The few shapes that things are modeled from, and a piece of a model, in millimeters."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import manifold3d
import numpy as np
import trimesh
from manifold3d import CrossSection, FillRule, JoinType, Manifold, Mesh64, OpType

Point = tuple[float, float]
Vector = tuple[float, float, float]
Span = tuple[float, float]

FACE_DOWN: Vector = (0, 180, 0)


@dataclass(frozen=True)
class Piece:
    """Its solid is where it sits in the finished toy."""

    solid: Manifold
    material: str
    file: str = ""  # the STL of a printed piece, which others of its filament may share
    onto_bed: Vector = (0, 0, 0)  # the rotation, in degrees
    marks: tuple[Manifold, ...] = ()  # what was engraved, a word or an emblem each

    def engraved(self, *marks: Manifold) -> Self:
        marks = tuple(mark.as_original() for mark in marks)  # so that pictures can find their faces
        return replace(self, solid=self.solid - union(marks), marks=self.marks + marks)

    def moved(self, move: Callable[[Manifold], Manifold]) -> Self:
        return replace(self, solid=move(self.solid), marks=tuple(map(move, self.marks)))

    def placed(self, shift: Vector, turn: float = 0) -> Self:
        return self.moved(lambda solid: solid.rotate((0, 0, turn)).translate(shift))

    def on_bed(self) -> Manifold:
        """Lying as it prints, from x = 0 on."""
        # An STL joins corners by their places, so none may lie within its rounding of another.
        solid = self.solid.as_original().simplify(0.002).rotate(self.onto_bed)
        left, near, low, _, far, _ = solid.bounding_box()
        return solid.translate((-left, -(near + far) / 2, -low))


def disk(radius: float, at: Point = (0, 0)) -> CrossSection:
    return CrossSection.circle(radius, _segments(radius)).translate(at)


def rectangle(width: float, depth: float, at: Point = (0, 0), radius: float = 0) -> CrossSection:
    sharp = CrossSection.square((width - 2 * radius, depth - 2 * radius), center=True)
    return (grown(sharp, radius) if radius else sharp).translate(at)


def polygon(points: Sequence[Point] | np.ndarray) -> CrossSection:
    return CrossSection([np.array(points, dtype=float)], FillRule.EvenOdd)


def gable(width: float, low: float, eaves: float) -> CrossSection:
    """The shape of a tunnel whose roof prints without support."""
    half = width / 2
    return polygon([(half, low), (half, eaves), (0, eaves + half), (-half, eaves), (-half, low)])


def stroke(points: Sequence[Point], width: float) -> CrossSection:
    """A line through the points, with round ends."""
    dots = [CrossSection.circle(width / 2, 8).rotate(22.5).translate(point) for point in points]
    return merged(CrossSection.batch_hull(dots[i : i + 2]) for i in range(len(dots)))


def grown(shape: CrossSection, by: float) -> CrossSection:
    return shape.offset(by, JoinType.Round, circular_segments=_segments(abs(by))).simplify(0.005)


def merged(shapes: Iterable[CrossSection]) -> CrossSection:
    return CrossSection.batch_boolean(list(shapes), OpType.Add)


def union(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def prism(shape: CrossSection, low: float, high: float) -> Manifold:
    if shape.is_empty():
        return Manifold()
    return shape.extrude(high - low).translate((0, 0, low))


def box(x: Span, y: Span, z: Span) -> Manifold:
    """Each span's ends may come in either order."""
    low, high = np.sort([x, y, z]).T
    return Manifold.cube(tuple(high - low)).translate(tuple(low))


def turned(at: Point, *profile: tuple[float, float]) -> Manifold:
    """A round solid, from heights and the radius at each."""
    outline = [(0, profile[0][0]), *((r, z) for z, r in profile), (0, profile[-1][0])]
    widest = max(radius for _, radius in profile)
    return polygon(outline).revolve(_segments(widest)).translate((*at, 0))


def post(at: Point, radius: float, low: float, high: float) -> Manifold:
    return prism(disk(radius, at), low, high)


def loft(shape: CrossSection, *profile: tuple[float, float]) -> Manifold:
    """A solid from rising heights, and how far the shape has grown at each.

    The shape has one outline, and may shrink by no more than its smallest radius.
    """
    (outline,) = shape.simplify(0.005).to_polygons()
    edges = np.roll(outline, -1, axis=0) - outline
    after = edges[:, ::-1] * (1, -1) / np.linalg.norm(edges, axis=1, keepdims=True)
    before = np.roll(after, 1, axis=0)
    miters = (before + after) / (1 + (before * after).sum(axis=1, keepdims=True))
    count = len(outline)
    rings = [outline + by * miters for _, by in profile]
    vertices = [np.c_[ring, np.full(count, z)] for ring, (z, _) in zip(rings, profile, strict=True)]
    this = np.arange(count)
    following = np.roll(this, -1)
    band = np.r_[
        np.c_[this, following, following + count], np.c_[this, following + count, this + count]
    ]
    last = len(profile) - 1
    faces = [band + level * count for level in range(last)]
    faces.append(np.asarray(manifold3d.triangulate([rings[0]]))[:, ::-1])
    faces.append(np.asarray(manifold3d.triangulate([rings[-1]])) + last * count)
    return from_triangles(np.concatenate(vertices), np.concatenate(faces))


def facing(shape: CrossSection, bearing: float, near: float, far: float) -> Manifold:
    """An upright shape, as it is seen from outside, drawn out from `near` to `far`.

    A bearing of 0 faces -y, which is the Naboo pilot, and 90 faces +x.
    """
    return prism(shape, near, far).rotate((90, 0, bearing))


def carved(shape: CrossSection, bearing: float, wall: float, depth: float, up: int) -> Manifold:
    """A recess in an upright wall. Its ceiling slopes; `up` is -1 in a part printed face down."""
    straight = prism(shape, -depth, 5)
    sheared = prism(shape, -depth, 0).transform([[1, 0, 0, 0], [0, 1, up, 0], [0, 0, 1, 0]])
    recess = (straight ^ sheared) + prism(shape, -0.001, 5)
    # Where a stroke's slope crosses its neighbor, a closed pocket would be left.
    recess = union(part for part in recess.decompose() if part.bounding_box()[5] > 0)
    return recess.translate((0, 0, wall)).rotate((90, 0, bearing))


def to_mesh(solid: Manifold) -> trimesh.Trimesh:
    mesh = solid.to_mesh64()
    return trimesh.Trimesh(mesh.vert_properties[:, :3], mesh.tri_verts, process=False)


def from_triangles(vertices: np.ndarray, faces: np.ndarray) -> Manifold:
    return Manifold(Mesh64(np.ascontiguousarray(vertices), np.ascontiguousarray(faces, np.uint64)))


def wire(*points: Vector, radius: float = 0.75) -> Manifold:
    balls = [Manifold.sphere(radius, 10).translate(point) for point in points]
    return union(Manifold.batch_hull(list(pair)) for pair in pairwise(balls))


def _segments(radius: float) -> int:
    """Enough to keep a circle within about 0.02 mm of round."""
    return 4 * max(3, round(4 * radius**0.5))
