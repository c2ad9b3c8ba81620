"""Makes the README's animation: simulated players on the real firmware, as the window shows it."""

import argparse
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from simon_tools.common.files import write_whole
from simon_tools.play.live_toy import LiveToy
from simon_tools.play.window.scene import Scene
from simon_tools.sim.bench.bench import Bench
from simon_tools.sim.rig.players import Match, Players
from simon_tools.sim.rig.senses import Cue, Playback, Words
from simon_tools.sorry.referee import Move, is_call

_SIZE = 800, 500
_FRAME_MS = 50
_SEED = 3
_THINKING_MS = 1400
_LONGEST_US = 900_000_000
_RACE, _SORRY = Match("ultimate", level=1), Match("sorry", players=4)
# A fixed pattern hides banding. Diffused errors would differ in every frame, and swell the file.
_DITHER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) * 0.4 - 3


class _Cut(Exception):
    """The take has all that it needs."""


class _Take:
    """A seeded game, played once to find its moments and again to draw them."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._toy = LiveToy(Bench(_SEED))
        self._scene = Scene(self._toy)
        self.playbacks_us: list[int] = []
        self.bumps_us: list[int] = []
        self._toy.rig.senses.cue_listeners.append(self._on_cue)
        self._scene.table.move_listeners.append(self._on_move)

    def play(self, until_us: int = _LONGEST_US) -> "_Take":
        """Never to a board game's end: the players' own board is not the window's."""
        self._toy.rig.pico.call_at(until_us, self._cut)
        with suppress(_Cut):
            Players(self._toy.rig, self._match, _SEED).play()
        return self

    def shoot(self, from_us: int, to_us: int) -> list[Image.Image]:
        surface, frames = pygame.Surface(_SIZE), []

        def snap() -> None:
            self._scene.draw(surface)
            frames.append(Image.frombytes("RGB", _SIZE, pygame.image.tobytes(surface, "RGB")))

        call_at = self._toy.rig.pico.call_at
        call_at(from_us - 1_000_000, snap)  # so that the board has unfolded
        for us in range(from_us, to_us, _FRAME_MS * 1000):
            call_at(us, snap)
        self.play(to_us)
        return frames[1:]

    def _cut(self) -> None:
        raise _Cut

    def _on_cue(self, cue: Cue) -> None:
        if isinstance(cue, Playback):
            self.playbacks_us.append(cue.us)
        elif isinstance(cue, Words) and is_call(cue.line):
            self._toy.rig.pico.call_in(_THINKING_MS, self._scene.table.confirm)

    def _on_move(self, move: Move) -> None:
        if move.bumps and len(move.journeys[0].steps) > 2:
            self.bumps_us.append(self._toy.rig.now_us)


def _race() -> list[Image.Image]:
    """The second race, which has a score to show."""
    starts = _Take(_RACE).play().playbacks_us
    return _Take(_RACE).shoot(starts[1] + 10_000, starts[2] - 1_000_000)


def _bump() -> list[Image.Image]:
    """A turn of Simon Sorry!, late enough for the track to be busy."""
    timed = _Take(_SORRY).play()
    bump_us = timed.bumps_us[len(timed.bumps_us) // 2]
    pattern_us = max(us for us in timed.playbacks_us if us < bump_us)
    return _Take(_SORRY).shoot(pattern_us - 300_000, bump_us + 2_400_000)


def _in_one_palette(frames: list[Image.Image]) -> list[Image.Image]:
    samples = np.concatenate([np.asarray(frame)[::2, ::2] for frame in frames[::4]])
    palette = Image.fromarray(samples).quantize(224, Image.Quantize.MAXCOVERAGE, kmeans=3)
    dither = np.tile(_DITHER, (_SIZE[1] // 4, _SIZE[0] // 4))[..., None]
    dithered = (np.clip(np.asarray(frame) + dither, 0, 255).astype(np.uint8) for frame in frames)
    return [
        Image.fromarray(d).quantize(palette=palette, dither=Image.Dither.NONE) for d in dithered
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m simon_dev.animation", description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default="docs/images/play.gif")
    path, gif = parser.parse_args().file, BytesIO()
    first, *rest = _in_one_palette(_race()) + _in_one_palette(_bump())
    first.save(gif, "GIF", save_all=True, append_images=rest, duration=_FRAME_MS, loop=0)
    write_whole(path, gif.getvalue())
    print(f"Wrote {path}: {path.stat().st_size / 1e6:.2f} MB.")
