"""The printed board's font, or another where that lacks a letter of a builder's words."""

from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files

import pygame
import pygame.freetype

# For Chinese, Japanese and Korean, as Linux, macOS and Windows name them.
_SYSTEM_FONTS = """notosanscjksc wenquanyimicrohei arialunicode arialunicodems microsoftyahei
    yugothic malgungothic"""


def font_for(words: str, size: float, bold: bool) -> pygame.Font:
    """Not cached, since `pygame.quit` invalidates it."""
    pygame.font.init()
    beyond_ascii = frozenset(letter for letter in words if not letter.isascii())
    return pygame.Font(_file_with(beyond_ascii, bold), max(1, round(size)))


@lru_cache(64)
def _file_with(letters: frozenset[str], bold: bool) -> str:
    """The first that has them all, or else the one that lacks fewest."""
    pygame.freetype.init()
    lacking = {}
    for file in _files(bold):
        lacking[file] = pygame.freetype.Font(file, 12).get_metrics("".join(letters)).count(None)  # type: ignore[arg-type]
        if not lacking[file]:
            break
    return min(lacking, key=lacking.__getitem__)


def _files(bold: bool) -> Iterator[str]:
    yield str(files("reportlab") / "fonts" / ("VeraBd.ttf" if bold else "Vera.ttf"))
    yield str(files("pygame") / pygame.font.get_default_font())  # has Greek and Cyrillic too
    yield from filter(None, (pygame.font.match_font(name, bold) for name in _SYSTEM_FONTS.split()))
