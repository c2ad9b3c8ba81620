"""Lights a set of pieces and photographs it, with the Mitsuba path tracer."""

import math
import tempfile
import uuid
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np
import pyoidn
import trimesh
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from simon_hardware.case.light import SPAN
from simon_hardware.case.parts.caps import FACE
from simon_hardware.solids import Piece, Point, Vector, to_mesh

mi.set_variant("scalar_rgb")

Rgb = tuple[float, float, float]
Lit = tuple[Point, np.ndarray]  # a cap's middle, and the light on a square of SPAN around it

# Linear color, roughness, and how metallic it is.
_MATERIALS: dict[str, tuple[Rgb, float, float]] = {
    "gray-blue": ((0.13, 0.175, 0.38), 0.42, 0.25),
    "black": ((0.016, 0.018, 0.028), 0.5, 0),
    "green": ((0.01, 0.36, 0.09), 0.35, 0),
    "red": ((0.55, 0.018, 0.018), 0.35, 0),
    "yellow": ((0.8, 0.47, 0.015), 0.35, 0),
    "blue": ((0.012, 0.11, 0.66), 0.35, 0),
    "paint": ((0.85, 0.85, 0.85), 0.7, 0),
    "board": ((0.01, 0.2, 0.07), 0.35, 0),
    "plastic": ((0.05, 0.05, 0.055), 0.45, 0),
    "stem": ((0.6, 0.05, 0.04), 0.45, 0),
    "terminal": ((0.1, 0.5, 0.25), 0.5, 0),
    "metal": ((0.75, 0.75, 0.75), 0.35, 0.8),
    "speaker": ((0.3, 0.3, 0.32), 0.4, 0.6),
    "cell": ((0.7, 0.4, 0.12), 0.35, 0.6),
    "rubber": ((0.25, 0.25, 0.25), 0.8, 0),
    "wood": ((0.6, 0.36, 0.15), 0.6, 0),
    "arrow": ((1.0, 0.22, 0.0), 0.8, 0),
}
_GLOWS: dict[str, Rgb] = {
    "green": (0.03, 1.0, 0.2),
    "red": (1.0, 0.035, 0.025),
    "yellow": (1.0, 0.62, 0.02),
    "blue": (0.03, 0.24, 1.3),
}

_FIELD_OF_VIEW = 24
_HALF_VIEW = math.tan(math.radians(_FIELD_OF_VIEW / 2))
_FONT, _INK, _LINE = "DejaVuSans.ttf", (24, 28, 60), (235, 120, 30)


@dataclass(frozen=True)
class Shot:
    pieces: dict[str, Piece]
    bearing: float  # of the camera: 0 is behind the Naboo pilot, 90 on their right
    elevation: float  # below zero, the toy is shown turned over
    size: tuple[int, int] = (880, 560)
    lit: dict[str, Lit] = field(default_factory=dict)  # by the cap's name
    labels: dict[str, str] = field(default_factory=dict)  # words, and the piece that they name
    paper: tuple[Path, Vector] | None = None  # a level picture, and its width, depth and height
    dusk: bool = False
    fill: float = 0.9  # of the picture
    samples: int = 4


class Camera:
    """Stands as close as shows every piece."""

    def __init__(self, shot: Shot) -> None:
        bearing, elevation = math.radians(shot.bearing), math.radians(shot.elevation)
        level = math.cos(elevation)
        self.size = np.array(shot.size)
        self.up = np.array([0, 0, math.copysign(1, elevation)])
        back = np.array([np.sin(bearing) * level, -np.cos(bearing) * level, np.sin(elevation)])
        right = np.cross(self.up, back) / level
        self.axes = np.array([right, np.cross(back, right), back])
        points = np.concatenate([to_mesh(piece.solid).vertices for piece in shot.pieces.values()])
        self.ground = (points @ self.up).min() * self.up
        self.target, distance = (points.min(axis=0) + points.max(axis=0)) / 2, 600.0
        half_view = _HALF_VIEW * self.size / self.size[0]
        self.place = self.target + distance * back
        for _ in range(12):
            seen = self._seen(points)
            low, high = seen.min(axis=0), seen.max(axis=0)
            self.target += (low + high) / 2 @ self.axes[:2] * distance
            distance *= (((high - low) / 2 / half_view).max() / shot.fill) ** 0.7
            self.place = self.target + distance * back

    def pixels(self, points: np.ndarray) -> np.ndarray:
        scale = self.size[0] / 2 / _HALF_VIEW
        return np.asarray(self._seen(points) * (scale, -scale) + self.size / 2)

    def _seen(self, points: np.ndarray) -> np.ndarray:
        local = (points - self.place) @ self.axes.T
        return np.asarray(local[:, :2] / -local[:, 2:])


def picture(*shots: Shot) -> Image.Image:
    """One shot, or four of one size."""
    width, height = shots[0].size
    across = min(2, len(shots))
    sheet = Image.new("RGB", (across * width, len(shots) // across * height))
    for index, shot in enumerate(shots):
        camera = Camera(shot)
        photograph = _photograph(shot, camera)
        _label(photograph, shot, camera)
        sheet.paste(photograph, (index % across * width, index // across * height))
    ink = (150, 156, 196) if shots[0].dusk else _INK
    corner = (sheet.width - 14, sheet.height - 10)
    ImageDraw.Draw(sheet).text(corner, "Render", ink, ImageFont.truetype(_FONT, 16), "rd")
    return sheet


def _label(sheet: Image.Image, shot: Shot, camera: Camera) -> None:
    """In the nearer margin, with a line to the piece."""
    draw, font = ImageDraw.Draw(sheet), ImageFont.truetype(_FONT, 22)
    for words, name in shot.labels.items():
        points = camera.pixels(to_mesh(shot.pieces[name].solid).vertices)
        side = 1 if points[:, 0].mean() > 0.48 * sheet.width else -1
        x, y = points[np.argmax(side * points[:, 0])]
        end = sheet.width / 2 + side * (sheet.width / 2 - 26 - font.getlength(words))
        draw.line([(x, y), (end, y)], _LINE, 2)
        draw.text((end + 8 * side, y), words, _INK, font, "lm" if side > 0 else "rm")


def _photograph(shot: Shot, camera: Camera) -> Image.Image:
    scene = _stage(shot, camera)
    if shot.paper:
        scene["paper"] = _paper(*shot.paper)
    with tempfile.TemporaryDirectory() as folder:
        for name, piece in shot.pieces.items():
            for mesh in _meshes(piece, shot.lit.get(name), Path(folder)):
                scene[f"piece{len(scene)}"] = mesh
        channels = np.array(mi.render(mi.load_dict(scene), spp=shot.samples))
    color, albedo, normal = (channels[..., first : first + 3] for first in (0, 3, 6))
    color = pyoidn.denoise(color, albedo=albedo.clip(0, 1), normal=normal, hdr=True)
    if shot.lit:
        excess = (color - 0.7).clip(0, 2)
        color += 0.4 * ndimage.gaussian_filter(excess, (shot.size[0] / 60,) * 2 + (0,))
    # Bright colors pale, as on film.
    color += 0.06 * (color.max(axis=2, keepdims=True) - 1).clip(0)
    shown = (1 - np.exp(-1.5 * color.clip(0))) ** (1 / 2.2)
    return Image.fromarray((255 * shown).round().astype(np.uint8))


def _paper(picture: Path, size: Vector) -> dict[str, Any]:
    width, depth, height = size
    place = mi.ScalarTransform4f().translate([0, 0, height]).scale([width / 2, depth / 2, 1])
    upright = mi.ScalarTransform4f().scale([1, -1, 1])
    ink = {"type": "bitmap", "filename": str(picture), "to_uv": upright}
    return {"type": "rectangle", "to_world": place, "bsdf": {"type": "diffuse", "reflectance": ink}}


def _stage(shot: Shot, camera: Camera) -> dict[str, Any]:
    look_at, right, up = mi.ScalarTransform4f().look_at, camera.axes[0], camera.up
    toward = np.cross(right, up)  # the camera, along the ground

    def lamp(place: np.ndarray, side: float, color: tuple[float, ...]) -> dict[str, Any]:
        pose = look_at((camera.target + place).tolist(), camera.target.tolist(), right.tolist())
        emitter = {"type": "area", "radiance": _rgb(color)}
        return {"type": "rectangle", "to_world": pose.scale(side), "emitter": emitter}

    sky, key, rim, table = (
        ((0.07, 0.08, 0.14), (4.2, 4.0, 3.9), (2.2, 2.8, 5.0), (0.016, 0.018, 0.05))
        if shot.dusk
        else ((0.75, 0.77, 0.82), (8.0, 7.7, 7.2), (2.5, 2.5, 2.5), (0.8, 0.8, 0.8))
    )
    floor = look_at(camera.ground.tolist(), (camera.ground + up).tolist(), right.tolist())
    pose = look_at(camera.place.tolist(), camera.target.tolist(), up.tolist())
    width, height = shot.size
    film = {"type": "hdrfilm", "width": width, "height": height, "rfilter": {"type": "box"}}
    sensor = {"type": "perspective", "fov": _FIELD_OF_VIEW, "to_world": pose, "film": film}
    tracer = {"type": "path", "max_depth": 4}
    matte = {"type": "diffuse", "reflectance": _rgb(table)}
    return {
        "type": "scene",
        "integrator": {"type": "aov", "aovs": "albedo:albedo,normal:sh_normal", "light": tracer},
        "sensor": sensor | {"sampler": {"type": "multijitter"}},
        "sky": {"type": "constant", "radiance": _rgb(sky)},
        "key": lamp(900 * up + 650 * toward - 650 * right, 330, key),
        "rim": lamp(700 * up - 500 * toward + 900 * right, 330, rim),
        "table": {"type": "rectangle", "to_world": floor.scale(4000), "bsdf": matte},
    }


def _meshes(piece: Piece, lit: Lit | None, folder: Path) -> Iterator[dict[str, Any]]:
    """Its plain faces, and its engraved ones."""
    mesh = piece.solid.to_mesh64()
    marks = [number for mark in piece.marks for number in mark.to_mesh64().run_original_id]
    runs = np.diff(mesh.run_index).astype(int) // 3
    is_engraved = np.repeat(np.isin(mesh.run_original_id, marks), runs)
    for engraved in np.unique(is_engraved):
        corners = to_mesh(piece.solid).triangles[is_engraved == engraved].reshape(-1, 3)
        uv = (corners[:, :2] - (lit[0] if lit else 0)) / SPAN + 0.5
        faces, visual = np.arange(len(corners)).reshape(-1, 3), trimesh.visual.TextureVisuals(uv)
        # By way of a file: Mitsuba takes Python's lock for each ray that meets a mesh made here.
        file = folder / f"{uuid.uuid4()}.ply"
        trimesh.Trimesh(corners, faces, visual=visual, process=False).export(file)
        shape = {"type": "ply", "filename": str(file), "face_normals": True}
        yield shape | _look(piece.material, engraved, lit)


def _look(material: str, is_engraved: bool, lit: Lit | None) -> dict[str, Any]:
    """A lit cap has the pattern that was calculated for it. How bright that is, is only drawn."""
    color, roughness, metallic = _MATERIALS[material]
    if lit:
        glow, light = np.array(_GLOWS[material]), lit[1]
        peak = 2.4 * glow + 0.3 if is_engraved else 1.3 * glow + 0.02
        # The face is taken to spread light sideways about as far as it is thick.
        spread = ndimage.gaussian_filter(light, FACE / SPAN * len(light))
        bitmap = mi.Bitmap((spread[..., None] / spread.max() * peak).astype(np.float32))
        emitter = {"type": "area", "radiance": {"type": "bitmap", "bitmap": bitmap, "raw": True}}
        return {"bsdf": _plastic(np.array(color) * 0.3, roughness, 0), "emitter": emitter}
    if not is_engraved:
        return {"bsdf": _plastic(color, roughness, metallic)}
    if material == "gray-blue":
        return {"bsdf": _plastic(*_MATERIALS["paint"])}
    return {"bsdf": _plastic(np.array(color) * 1.2 + 0.2, 0.8, 0)}  # a bare top layer is paler


def _plastic(color: Rgb | np.ndarray, roughness: float, metallic: float) -> dict[str, Any]:
    finish = {"roughness": roughness, "metallic": float(metallic), "specular": 0.3}
    return {"type": "principled", "base_color": _rgb(np.clip(color, 0, 1)), **finish}


def _rgb(color: Iterable[float]) -> dict[str, Any]:
    return {"type": "rgb", "value": [float(part) for part in color]}
