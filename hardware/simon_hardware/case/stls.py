"""The files that are printed."""

import hashlib
from pathlib import Path

import trimesh
from manifold3d import Manifold

from simon_hardware.case.solids import from_triangles, to_mesh

_SAME_SHAPE = 0.5  # mm3, which an STL's rounding stays under


def encoded(plate: Manifold) -> bytes:
    return trimesh.exchange.stl.export_stl(to_mesh(plate))


def write(plates: dict[str, Manifold], folder: Path) -> None:
    for file in stale(plates, folder):
        file.write_bytes(encoded(plates[file.stem]))


def stale(plates: dict[str, Manifold], folder: Path) -> list[Path]:
    """Compared by shape, since the order of the triangles may differ between computers."""
    files = {folder / f"{name}.stl": plate for name, plate in plates.items()}
    return [file for file, plate in files.items() if not (file.exists() and _holds(file, plate))]


def fingerprint(folder: Path) -> str:
    """In the format of sha256sum."""
    files = sorted(folder.glob("*.stl"))
    return "".join(f"{hashlib.sha256(f.read_bytes()).hexdigest()}  {f.name}\n" for f in files)


def _holds(file: Path, plate: Manifold) -> bool:
    if file.read_bytes() == encoded(plate):  # far quicker than comparing shapes
        return True
    mesh = trimesh.load_mesh(file)
    stored = from_triangles(mesh.vertices, mesh.faces)
    return (
        not stored.is_empty()
        and (stored - plate).volume() + (plate - stored).volume() < _SAME_SHAPE
    )
