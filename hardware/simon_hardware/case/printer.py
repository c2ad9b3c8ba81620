"""The STLs, and what PrusaSlicer makes of them under its own profiles for a common printer."""

import configparser
import io
import re
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import trimesh
from manifold3d import Manifold
from trimesh.exchange.stl import HeaderError, export_stl, load_stl_binary

from simon_hardware import paths, tables
from simon_hardware.case.toy import Model
from simon_hardware.programs import run
from simon_hardware.solids import from_triangles, to_mesh

_SAME_SHAPE = 0.5  # mm3, which an STL's rounding stays under

BED = 180
_PROFILES = Path("/usr/share/PrusaSlicer/profiles/PrusaResearch.ini")
_CHOSEN = (
    "printer:Original Prusa i3 MK3S & MK3S+",
    "filament:Generic PLA",
    "print:0.20mm QUALITY @MK3",
)
# Supports are turned on, to see whether the slicer wants any. Bridges need none.
_CHANGES = {
    "support_material": "1",
    "support_material_auto": "1",
    "support_material_threshold": "40",
    "dont_support_bridges": "1",
    "skirts": "0",
    "thumbnails": "",
}

_OPAQUE = ("gray-blue", "black")
_NUMBER = re.compile(r"\d+\.?\d*")


def encoded(plate: Manifold) -> bytes:
    return export_stl(to_mesh(plate))


def write(plates: dict[str, Manifold], folder: Path) -> None:
    for file in stale(plates, folder):
        file.write_bytes(encoded(plates[file.stem]))


def stale(plates: dict[str, Manifold], folder: Path) -> list[Path]:
    """Compared by shape, since the order of the triangles may differ between computers."""
    files = {folder / f"{name}.stl": plate for name, plate in plates.items()}
    return [file for file, plate in files.items() if not (file.exists() and _holds(file, plate))]


def _holds(file: Path, plate: Manifold) -> bool:
    stl = file.read_bytes()
    if stl == encoded(plate):  # far quicker than comparing shapes
        return True
    try:
        mesh = trimesh.Trimesh(**load_stl_binary(io.BytesIO(stl)))
    except HeaderError:  # such as one that was cut short
        return False
    stored = from_triangles(mesh.vertices, mesh.faces)
    unshared = abs(stored.volume()) + plate.volume() - 2 * (stored ^ plate).volume()
    return bool(unshared < _SAME_SHAPE)


@dataclass(frozen=True)
class Sliced:
    minutes: float
    grams: float
    support_at: list[float]  # where the highest support ends; empty if there is none


def slices(toy: Model) -> dict[str, Sliced]:
    return {file: _sliced(encoded(plate)) for file, plate in toy.plates.items()}


@cache
def _sliced(stl: bytes) -> Sliced:
    with tempfile.TemporaryDirectory() as name:
        model, settings, gcode = (Path(name, f"part.{end}") for end in ("stl", "ini", "gcode"))
        model.write_bytes(stl)
        settings.write_text("".join(f"{key} = {value}\n" for key, value in _settings().items()))
        center = f"{BED / 2},{BED / 2}"
        run("prusa-slicer", "-g", "--load", settings, "--center", center, "-o", gcode, model)
        text = gcode.read_text(encoding="utf-8")
    (time,) = re.findall(r"estimated printing time \(normal mode\) = (.*)", text)
    (grams,) = re.findall(r"total filament used \[g\] = (.*)", text)
    minutes = {"d": 24 * 60, "h": 60, "m": 1, "s": 1 / 60}
    return Sliced(
        sum(int(count) * minutes[unit] for count, unit in re.findall(r"(\d+)([dhms])", time)),
        float(grams),
        _last_support(text),
    )


def _last_support(gcode: str) -> list[float]:
    before, found, after = gcode.rpartition(";TYPE:Support")
    if not found:
        return []
    x, y = re.findall(r"G1 X([\d.]+) Y([\d.]+)", after)[0]
    z = before.rpartition(";Z:")[2].split()[0]
    return [round(float(x) - BED / 2, 1), round(float(y) - BED / 2, 1), float(z)]


@cache
def _settings() -> dict[str, str]:
    profiles = configparser.RawConfigParser(strict=False, delimiters="=")
    profiles.read(_PROFILES, encoding="utf-8")

    def inherited(section: str) -> dict[str, str]:
        own = dict(profiles[section])
        kind = section.partition(":")[0]
        settings: dict[str, str] = {}
        for parent in filter(None, own.pop("inherits", "").split(";")):
            settings |= inherited(f"{kind}:{parent.strip()}")
        return settings | own

    return {key: value for name in _CHOSEN for key, value in inherited(name).items()} | _CHANGES


def guide(toy: Model) -> str:
    """With its table of parts, filaments and times."""
    rows, results = [], slices(toy)
    for file, pieces in toy.files.items():
        material = next(iter(pieces.values())).material
        others = [name for name in pieces if not name.endswith(" cap")]
        holds = ", ".join(["two caps"] * (len(others) < len(pieces)) + others)
        filament = material if material in _OPAQUE else f"translucent {material}"
        cost = f"{results[file].grams:.0f}", f"{results[file].minutes:.0f}"
        rows.append((f"[{file}.stl](case/{file}.stl)", holds, filament, *cost))
    grams, minutes = np.sum([(part.grams, part.minutes) for part in results.values()], axis=0)
    time = f"**{minutes:.0f}** ({minutes / 60:.1f} hours)"
    rows.append(("**All**", "", "", f"**{grams:.0f}**", time))
    table = tables.markdown(("File", "Holds", "PLA", "Grams:", "Minutes:"), rows)
    fresh = tables.filled(paths.CASE_GUIDE, {"parts": table})
    stored = paths.CASE_GUIDE.read_text(encoding="utf-8")
    # The slicer's figures vary a little from run to run.
    if _NUMBER.sub("", fresh) != _NUMBER.sub("", stored):
        return fresh
    new, old = (np.array(_NUMBER.findall(text), dtype=float) for text in (fresh, stored))
    return stored if np.allclose(new, old, rtol=0.02, atol=1) else fresh
