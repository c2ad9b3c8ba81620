"""The rows of the benchmark's table."""

from collections.abc import Callable, Sequence
from enum import Enum
from itertools import takewhile
from statistics import median


class Row(Enum):
    """Its title and its goal, in the table's order."""

    LIGHT = "Press to light", "100 µs"
    BOTH_LIGHTS = "The same, both pads at one instant", "150 µs"
    SECOND_LIGHT = "The same, 0-0.2 ms after the other pad", "130 µs"
    TONE = "Press to the tone's first edge", "175 µs"
    ROLLED_TONE = "The same, while another tone sounds", "175 µs"
    RATE = "Presses a second, one pad", "33"
    RATE_BOTH = "Presses a second, on each pad at once", "33"
    BOUNCE = "Contact bounce withstood", "8 ms"
    LEAD = "Lead that wins a race, from either side", "0.5 ms"
    DEAD_HEAT = "Finishes 0-0.2 ms apart called a dead heat", "all"
    LENGTH = "Error of a signal's length", "5 ms"
    PITCH = "Error of its pitch", "0.5%"
    IDLE = "CPU idle while waiting for a press", "99%"
    BOOT = "Reset to first light", "200 ms"
    HEAP = "Heap in use, with a voice chip", ""
    FULLEST_HEAP = "The same, in the fullest game", "90 KB"
    HEAP_GROWTH = "Its growth over 100 games", "none"
    SPEAKING_LIGHT = "Press to light, while the built-in voice speaks", "100 µs"
    SPEAKING_TONE = "Press to tone, while it speaks", "175 µs"
    FIRST_WORD = "Power-on to the first word, with no chip", "600 ms"
    NEXT_WORD = "An answer's release to the next word, with no chip", "60 ms"
    WRONG_SAMPLES = "Wrong samples, under collections and saves", "none"
    SPEAKING_CPU = "CPU while the built-in voice speaks", "10%"
    SPEAKING_HEAP = "Heap in use while it speaks", ""
    FULLEST_CHIPLESS_HEAP = "The same, in the fullest game, with no chip", ""


Figures = dict[Row, str]


def spread(values: Sequence[float], unit: str = " µs", decimals: int = 0) -> str:
    return f"{median(values):.{decimals}f} / {max(values):.{decimals}f}{unit}"


def kilobytes(size: int) -> str:
    return f"{size / 1000:.1f} KB"


def hardest(steps: Sequence[float], passes: Callable[[float], bool], unit: str = "") -> str:
    """The last step before the first that fails."""
    passed = list(takewhile(passes, steps))
    if not passed:
        return f"fails at {steps[0]}{unit}"
    return f"{passed[-1]}{unit}" + (" (last tried)" if len(passed) == len(steps) else "")
