"""The progress bar that the commands share."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

import rich.progress
from rich.console import Console

from simon_tools.common.output import screen

_Item = TypeVar("_Item")


def progress(items: Sequence[_Item], description: str) -> Iterator[_Item]:
    """Yields `items`. The bar is taken down, and the cursor restored, if the loop is left early."""
    if items and screen().isatty():
        yield from rich.progress.track(items, f"{description:<18}", console=Console(file=screen()))
    elif items:
        print(f"{description}.")
        yield from items
