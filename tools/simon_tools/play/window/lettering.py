"""Text, keycaps and the plates that they sit on."""

import math
from importlib.resources import files
from unicodedata import east_asian_width

import pygame
from pygame import Surface, Vector2

from simon_tools.common.palette import Point, Rgb
from simon_tools.play.window.paint import BRIGHT, DARK, EDGE, MUTED, Painting
from simon_tools.play.window.stage import Picture, picture

_ANY = 0, 0  # a room with no limit to its width or height
_CJK_FONTS = "notosanscjksc,wenquanyimicrohei,arialunicodems,microsoftyahei,malgungothic"


def font_for(words: str, pixels: float, bold: bool, leading: float = 1.3) -> pygame.Font:
    """The printed board's has Western letters only. Not cached: `pygame.quit` invalidates it."""
    pygame.font.init()
    file: str | None = str(files("reportlab") / "fonts" / ("VeraBd.ttf" if bold else "Vera.ttf"))
    if "W" in map(east_asian_width, words):
        file = pygame.font.match_font(_CJK_FONTS, bold)
    elif len(words.encode("cp1252", "ignore")) < len(words):
        file = pygame.font.get_default_font()
    font = pygame.Font(file, max(1, round(pixels)))
    font.set_linesize(round(pixels * leading) + 1)
    return font


@picture
def text(
    unit: float, words: str, size: float, ink: Rgb = BRIGHT, bold: bool = False, room: Point = _ANY
) -> Surface:
    """Centered. To fit a `room`, a builder's words are wrapped, made smaller, then cut short."""
    width, height = round(room[0] * unit), room[1] * unit or math.inf
    for share in (1, 0.88, 0.76, 0.66):
        font = font_for(words, size * share * unit, bold)
        font.align = pygame.FONT_CENTER
        image = font.render(words, True, ink, wraplength=width)
        is_narrow = all(font.size(word)[0] <= width for word in words.split())
        if not width or (is_narrow and image.height <= height):
            return image
    while image.height > height and len(words) > 2:
        words = words[: len(words) * 7 // 8 - 1].rstrip() + "…"
        image = font.render(words, True, ink, wraplength=width)
    return image


@picture
def heading(unit: float, words: str, size: float, most_width: float = math.inf) -> Surface:
    """Capitals, set wide. Letters with marks would not line up one by one."""
    parts = list(words.upper()) if words.isascii() else [words.upper()]
    image = row(*(text(part, size, bold=True) for part in parts), gap=size * 0.28)(unit)
    return pygame.transform.smoothscale_by(image, min(1, most_width * unit / max(1, image.width)))


@picture
def row(unit: float, *parts: Picture, gap: float) -> Surface:
    images, space = [part(unit) for part in parts], round(gap * unit)
    width = sum(image.width + space for image in images) - space
    joined = Surface((width, max(image.height for image in images)), pygame.SRCALPHA)
    x = 0
    for image in images:
        joined.blit(image, (x, (joined.height - image.height) // 2))
        x += image.width + space
    return joined


@picture
def plate(
    unit: float,
    size: Point,
    rounding: float,
    face: Picture | None = None,
    padding: Point = (0, 0),
    ink: Rgb = DARK,
    edge: Rgb = EDGE,
    opacity: float = 1,
) -> Surface:
    """It grows past `size` to hold its face and the padding."""
    front = face(unit) if face else Surface((0, 0))
    width, height = map(max, Vector2(size) * unit, Vector2(padding) * unit + front.size)
    art = Painting(width + 2, height + 2, 1)
    shape = art.box((round(width / 2) * 2, round(height / 2) * 2), rounding * unit)
    art.fill(shape, ink, opacity)
    line = max(1, rounding * unit / 12)
    art.fill(abs(shape + line / 2) - line / 2, edge)
    image = art.image()
    image.blit(front, front.get_rect(center=image.get_rect().center))
    return image


def keycap(key: str, height: float, is_down: bool = False, is_round: bool = False) -> Picture:
    """Round for a game controller's button."""
    size, padding = (0.58, 0) if len(key) == 1 else (0.5, height / 2)
    ink, paper, opacity = (DARK, BRIGHT, 1) if is_down else (BRIGHT, DARK, 0.72)
    face, rounding = text(key, height * size, ink, bold=True), height * (0.5 if is_round else 0.24)
    return plate((height, height), rounding, face, (padding, 0), paper, MUTED, opacity)
