"""Can it be printed?"""

import io
from collections.abc import Callable, Iterator

import numpy as np
import trimesh
from manifold3d import Manifold

from simon_hardware.case.printer import BED, encoded, slices
from simon_hardware.case.toy import Model
from simon_hardware.solids import to_mesh, union

THINNEST_WALL = 0.8  # two lines from a 0.4 mm nozzle
MOST_MINUTES = 20 * 60
MOST_TEST_MINUTES = 45
_SAMPLES_PER_MM2 = 0.5


def open_meshes(toy: Model, damage: Callable[[bytes], bytes] = bytes) -> Iterator[str]:
    """Judged as a slicer reads the file, with nothing but its triangles to go by."""
    for name, plate in toy.plates.items():
        if not trimesh.load_mesh(io.BytesIO(damage(encoded(plate))), "stl").is_volume:
            yield f"{name} is not a closed mesh."


def in_pieces(toy: Model) -> Iterator[str]:
    for name, piece in toy.printed.items():
        if len(piece.solid.decompose()) > 1:
            yield f"The {name} is in more than one piece."


def too_large(toy: Model) -> Iterator[str]:
    for name, plate in toy.plates.items():
        if (length := to_mesh(plate).extents.max()) > BED:
            yield f"{name} is {length:.0f} mm long."


def thin_walls(toy: Model) -> Iterator[str]:
    for name, piece in toy.printed.items():
        # The ridges between letters are no walls, so each word counts as one hollow.
        solid = piece.solid - union(mark.hull() for mark in piece.marks)
        if thin := list(_thin_places(solid)):
            thickness, place = min(thin)
            yield f"The {name} is {thickness:.2f} mm thick at {place}."


def needing_support(toy: Model) -> Iterator[str]:
    for name, sliced in slices(toy).items():
        if sliced.support_at:
            yield f"{name} needs support at {sliced.support_at}."


def too_slow(toy: Model) -> Iterator[str]:
    minutes = {name: sliced.minutes for name, sliced in slices(toy).items()}
    if (test := minutes.pop(toy.fit_test.file)) > MOST_TEST_MINUTES:
        yield f"The fit test takes {test:.0f} minutes."
    if (whole := sum(minutes.values())) > MOST_MINUTES:
        yield f"The case takes {whole:.0f} minutes."


def _thin_places(solid: Manifold) -> Iterator[tuple[float, list[float]]]:
    """Looks inward from points all over the surface, for a face that is close and opposite."""
    mesh = to_mesh(solid)
    points, faces = trimesh.sample.sample_surface(mesh, int(mesh.area * _SAMPLES_PER_MM2), seed=0)
    # Every face is looked at too, unless it is a sliver, so that a small feature is not missed.
    sizable = np.flatnonzero(mesh.area_faces > 0.1)
    points = np.r_[points, mesh.triangles_center[sizable]]
    normals = mesh.face_normals[np.r_[faces, sizable]]
    for point, normal in zip(points, normals, strict=True):
        hits = solid.ray_cast(point - 0.01 * normal, point - (THINNEST_WALL - 0.01) * normal)
        if hits and np.dot(hits[0].normal, normal) < -0.8:
            yield float(np.linalg.norm(hits[0].position - point)), point.round(1).tolist()
