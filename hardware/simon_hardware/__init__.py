"""Builds and checks the hardware files. Run it as `hardware/make`."""

from collections.abc import Iterable

Result = tuple[str, Iterable[str]]  # a check's name, and the problems that it finds


class HardwareError(Exception):
    """A failure that is explained to the user, with no traceback."""


def overlooked(complaint: str, problems: Iterable[str]) -> list[str]:
    """A broken design must draw this complaint, which shows that its check can fail."""
    return [] if any(complaint in each for each in problems) else [f'None said "{complaint}".']
