"""Sparks and a jolt for an explosion, and confetti for the victory music."""

import math
from random import Random

from pygame import Vector2

from simon_tools.common.facts import layout, lines
from simon_tools.common.palette import RGB, WHITE, Point
from simon_tools.play.live_toy import LiveToy
from simon_tools.play.window.paint import Painting, painted
from simon_tools.play.window.stage import WIDTH, Stage
from simon_tools.sim.rig.senses import Cue, Words

_BLASTS = (lines.EXPLOSION, lines.DOUBLE_EXPLOSION, lines.BUZZ)
_BLAST_S, _JOLT_S, _CONFETTI_S = 0.9, 0.45, 4.5
_SPARKS, _CONFETTI = 70, 110


class Fireworks:
    def __init__(self, toy: LiveToy) -> None:
        self._toy = toy
        self._blast_at = self._cheer_at = -_CONFETTI_S  # long over
        toy.rig.senses.cue_listeners.append(self._on_cue)

    @property
    def is_moving(self) -> bool:
        return self._toy.seconds < max(self._blast_at + _BLAST_S, self._cheer_at + _CONFETTI_S)

    @property
    def jolt(self) -> Vector2:
        age = self._toy.seconds - self._blast_at
        return Vector2(math.sin(age * 70), math.cos(age * 53) / 2) * 9 * max(0, 1 - age / _JOLT_S)

    def draw(self, stage: Stage, station: Point) -> None:
        share, random = (self._toy.seconds - self._blast_at) / _BLAST_S, Random(self._blast_at)
        for _ in range(_SPARKS if share < 1 else 0):
            direction = Vector2(1, 0).rotate(random.uniform(0, 360))
            x, y = station + direction * random.uniform(40, 380) * (1 - (1 - share) ** 3)
            stage.within((x, y), random.choice((1.5, 2.5, 4)), 1.6 * (1 - share)).put(_spark())
        age, random = self._toy.seconds - self._cheer_at, Random(self._cheer_at)
        for _ in range(_CONFETTI if age < _CONFETTI_S else 0):
            fallen = (age - random.uniform(0, 1.7)) / random.uniform(1.8, 2.7)
            sway = math.sin(random.uniform(0, math.tau) + 4 * age) * 22 / WIDTH
            pixel = (random.random() + sway) * stage.size[0], (1.1 * fallen - 0.05) * stage.size[1]
            piece = _confetti(random.choice(layout.COLORS))
            stage.within(stage.point_at(pixel), random.choice((8, 11, 15))).put(piece)

    def _on_cue(self, cue: Cue) -> None:
        if isinstance(cue, Words) and cue.line in _BLASTS:
            self._blast_at = self._toy.seconds
        elif isinstance(cue, Words) and cue.line == lines.MUSIC:
            self._cheer_at = self._toy.seconds


@painted(10, 10)
def _spark(art: Painting) -> None:
    art.glow(art.disk(0), (255, 140, 40), 5)
    art.fill(art.disk(1), (255, 240, 190))


@painted(2.6, 2.6)
def _confetti(art: Painting, color: int) -> None:
    shape = art.emblem(color, 1)
    art.fill(shape - 0.12, WHITE)
    art.fill(shape, RGB[color])
