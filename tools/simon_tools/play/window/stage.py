"""Lays pictures out for any size of window. Only what changes is repainted, so waiting is free."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Concatenate, NamedTuple, ParamSpec, Self, cast

from pygame import Rect, Surface, Vector2

from simon_tools.common.palette import Point

WIDTH, HEIGHT = 1200, 750  # the layout's units, whatever the window's size
SMALLEST_UNIT = 0.4  # in pixels

Picture = Callable[[float], Surface]  # its image, for a unit of so many pixels
Details = ParamSpec("Details")


def picture(paint: Callable[Concatenate[float, Details], Surface]) -> Callable[Details, Picture]:
    """Makes `paint(unit, ...)` into a function of the rest, whose pictures are painted once."""

    @lru_cache(256)
    def with_details(*args: Details.args, **kwargs: Details.kwargs) -> Picture:
        return lru_cache(4)(lambda unit: paint(unit, *args, **kwargs))

    return cast(Callable[Details, Picture], with_details)


class Sprite(NamedTuple):
    image: Surface
    corner: tuple[int, int] = 0, 0
    alpha: int = 255
    link: Hashable = None  # what a click on it asks for

    @property
    def rect(self) -> Rect:
        return self.image.get_rect(topleft=self.corner)


@dataclass
class Stage:
    """Collects sprites, from back to front. Its y runs down."""

    size: tuple[int, int]  # of the window; this and the next two are in pixels
    origin: Vector2
    unit: float
    opacity: float = 1
    sprites: list[Sprite] = field(default_factory=list)

    @classmethod
    def filling(cls, size: tuple[int, int]) -> Self:
        """With the layout in its middle."""
        # A tiling window manager may ignore the minimum size.
        unit = max(SMALLEST_UNIT, min(size[0] / WIDTH, size[1] / HEIGHT))
        return cls(size, (Vector2(size) - Vector2(WIDTH, HEIGHT) * unit) / 2, unit)

    def within(self, origin: Point, scale: float = 1, opacity: float = 1) -> Self:
        """A part with its own origin and unit, which adds to the same sprites."""
        part = replace(self, origin=round(self.pixel_at(origin)), unit=self.unit * scale)
        part.opacity *= min(opacity, 1)
        return part

    def pixel_at(self, point: Point) -> Vector2:
        return self.origin + Vector2(point) * self.unit

    def point_at(self, pixel: Point) -> Point:
        return (pixel[0] - self.origin.x) / self.unit, (pixel[1] - self.origin.y) / self.unit

    def put(
        self, picture: Picture, at: Point = (0, 0), anchor: str = "center", link: Hashable = None
    ) -> None:
        """`anchor` is a Rect's name for the point of the picture that goes there."""
        image = picture(self.unit)  # even if hidden, so that a light's first flash is not late
        if alpha := round(255 * self.opacity):
            x, y = image.get_frect(**{anchor: self.pixel_at(at)}).topleft
            self.sprites.append(Sprite(image, (round(x), round(y)), alpha, link))

    def show(self, surface: Surface, shown: list[Sprite]) -> bool:
        """Whether anything differs from what is `shown`. The first sprite covers the surface."""
        changed = [sprite.rect for sprite in set(shown) ^ set(self.sprites)]
        if changed:
            surface.set_clip(changed[0].unionall(changed))
            for sprite in self.sprites:
                sprite.image.set_alpha(sprite.alpha)
                surface.blit(sprite.image, sprite.corner)
                sprite.image.set_alpha(255)  # images are shared
            surface.set_clip(None)
        return bool(changed)
