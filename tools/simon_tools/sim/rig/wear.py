"""What worn contacts and noisy wires add to a player's presses."""

from collections.abc import Iterator
from random import Random

# For a moment, a button's wire says the opposite of the truth: the button, after and for what ms.
Glitch = tuple[int, float, float]


class Wear:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def glitches(self, button: int, down: bool, held: set[int]) -> Iterator[Glitch]:
        """Those that follow one move of a button."""
        random = self._random
        if not down:
            if random.random() < 0.5:  # it touches again
                yield button, random.uniform(11, 25), random.uniform(0.1, 3)
            return
        if random.random() < 0.5:  # it drops out
            yield button, random.uniform(12, 40), 12
        idle = [other for other in range(8) if other not in held]
        if idle and random.random() < 0.5:  # a spike on another wire
            yield random.choice(idle), random.uniform(0, 30), random.choice((0.025, 0.9))
