"""The backdrop: a nebula, stars and the rim of a planet."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from simon_tools.play.window.paint import Field, Painting, painted, ramp
from simon_tools.play.window.stage import Sprite, Stage

_SEED = 1978
_CLOUD_SIZE = 240, 150  # clouds have no edges, so they can be painted small and stretched
_STARS, _RADII = 420, (0.5, 0.7, 1, 1.5)
_HEADINGS_SHARE = 0.18


@lru_cache(1)
def sky(size: tuple[int, int]) -> Surface:
    stage, random, image = Stage.filling(size), np.random.default_rng(_SEED), Surface(size)
    stage.sprites.append(Sprite(pygame.transform.smoothscale(_nebula(random), size)))
    for x, y, brightness in random.random((_STARS, 3)):
        if y < _HEADINGS_SHARE:
            brightness *= 0.6  # a bright one would read as punctuation
        point, radius = stage.point_at((x * size[0], y * size[1])), _RADII[int(brightness**4 * 4)]
        stage.within(point, radius, opacity=0.275 + 0.725 * brightness).put(_star())
    stage.show(image, [])
    planet = _planet(stage)
    image.blit(planet, planet.get_rect(bottom=size[1]))
    return image


def _nebula(random: np.random.Generator) -> Surface:
    art = Painting(*_CLOUD_SIZE, 1)
    art.fill(art.disk(1000), (8, 10, 30))
    for ink, center in (((84, 48, 168), (-70, -30)), ((16, 92, 156), (85, 5))):
        near = ramp(art.disk(0, center), 150, 0) ** 1.5
        art.wash(ink, near * ramp(_clouds(random), -2.2, 3.2))
    return art.image()


def _clouds(random: np.random.Generator) -> Field:
    """Noise whose detail weakens as it gets finer."""
    columns, rows = _CLOUD_SIZE
    frequency = np.hypot(np.fft.fftfreq(rows)[:, None], np.fft.rfftfreq(columns)) + 0.012
    clouds = np.fft.irfft2(np.fft.rfft2(random.normal(size=(rows, columns))) / frequency**2)
    field: Field = ((clouds - clouds.mean()) / clouds.std()).astype(np.float32)
    return field


@painted(12, 12)
def _star(art: Painting) -> None:
    art.glow(art.disk(0), (170, 190, 255), 6, 0.5)
    art.fill(art.disk(1), (236, 241, 255))


def _planet(stage: Stage) -> Surface:
    """Dark, because the captions are drawn over it."""
    height = stage.point_at(stage.size)[1] - 540
    art = Painting(stage.size[0] / stage.unit, height, stage.unit)
    globe = art.disk(2600, (0, 2600 + 70 - height / 2))
    art.glow(globe, (60, 130, 255), 70, 0.5)
    art.fill(globe, (6, 9, 26))
    art.fill(globe, (40, 96, 210), ramp(globe, -46, 0) ** 4 * 0.7)
    art.fill(abs(globe) - 0.6, (150, 205, 255), ramp(abs(art.x), 800, 0) * 0.8)
    return art.image()
