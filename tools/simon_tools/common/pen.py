"""The few strokes that the printed pages are made of, in millimeters on a ReportLab canvas.

Everything is opaque and flat, since printer drivers differ on transparency and gradients.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from reportlab import rl_config
from reportlab.lib.colors import Color
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont, registerFontFamily
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject
from reportlab.platypus import KeepInFrame, Paragraph

from simon_tools.common.palette import SHAPES, WHITE, Point, Rgb, mix

# A4's width by US Letter's height: either paper takes it whole, with no cause to scale it.
PAGE_WIDTH, PAGE_HEIGHT = 210.0, 279.0
MARGIN = 10.0

NIGHT: Rgb = (16, 22, 54)
PLAIN, BOLD = "Vera", "VeraBd"  # they come with ReportLab, and are embedded

_PAGE = PAGE_WIDTH, PAGE_HEIGHT
_LOW_INK_PALENESS = 0.78

rl_config.useA85 = 0  # ASCII streams are slow to write, and a quarter larger
for _font in (PLAIN, BOLD):
    registerFont(TTFont(_font, f"{_font}.ttf"))
registerFontFamily(PLAIN, normal=PLAIN, bold=BOLD)


def _color(rgb: Rgb) -> Color:
    return Color(rgb[0] / 255, rgb[1] / 255, rgb[2] / 255)


_BODY = ParagraphStyle(
    "body", fontName=PLAIN, fontSize=9.5, leading=12.8, spaceAfter=4.5, textColor=_color(NIGHT)
)
_HEADING = ParagraphStyle("heading", _BODY, fontName=BOLD, fontSize=12, leading=14, spaceBefore=7)
_STEP = ParagraphStyle("step", _BODY, leftIndent=16, bulletFontName=BOLD, bulletFontSize=9.5)


def _paragraph(words: str) -> Paragraph:
    mark, _, rest = words.partition(" ")
    if mark == "##":
        return Paragraph(rest, _HEADING)
    return Paragraph(rest, _STEP, mark) if mark[0].isdigit() else Paragraph(words, _BODY)


class Pen:
    def __init__(self, title: str, is_low_ink: bool = False, size: Point = _PAGE) -> None:
        self.is_low_ink = is_low_ink
        size = size[0] * mm, size[1] * mm
        # The stubs take the font's name for a number.
        self.canvas = Canvas("", size, invariant=True, initialFontName=PLAIN)  # type: ignore[arg-type]
        self.canvas.setTitle(title)
        self.canvas.setViewerPreference("PrintScaling", "None")

    def pdf(self) -> bytes:
        return bytes(self.canvas.getpdfdata())  # type: ignore[no-untyped-call]

    def area(self, ink: Rgb) -> Rgb:
        """The ink for a large area, of which a low-ink print has only a tint."""
        return mix(ink, WHITE, _LOW_INK_PALENESS) if self.is_low_ink else ink

    @contextmanager
    def page(self) -> Iterator[None]:
        with self.at((0, 0), scale=mm):
            yield
        self.canvas.showPage()

    @contextmanager
    def at(self, origin: Point, turn: float = 0, scale: float = 1) -> Iterator[None]:
        """Draw from another origin, turned clockwise. A clip made inside ends with it."""
        self.canvas.saveState()
        self.canvas.translate(*origin)
        self.canvas.rotate(-turn)
        self.canvas.scale(scale, scale)
        yield
        self.canvas.restoreState()

    def clip_to_disk(self, center: Point, radius: float) -> None:
        path = self.canvas.beginPath()
        path.circle(*center, radius)
        self.canvas.clipPath(path, stroke=0)

    def clip_to_box(self, corner: Point, width: float, height: float) -> None:
        path = self.canvas.beginPath()
        path.rect(*corner, width, height)
        self.canvas.clipPath(path, stroke=0)

    def disk(
        self,
        center: Point,
        radius: float,
        fill: Rgb | None,
        edge: Rgb | None = None,
        line: float = 0,
    ) -> None:
        self.canvas.circle(*center, radius, *self._paint(fill, edge, line))

    def box(
        self,
        corner: Point,
        size: Point,
        fill: Rgb | None,
        edge: Rgb | None = None,
        line: float = 0,
        rounding: float = 0,
    ) -> None:
        self.canvas.roundRect(*corner, *size, rounding, *self._paint(fill, edge, line))

    def polygon(
        self, points: Sequence[Point], fill: Rgb | None, edge: Rgb | None = None, line: float = 0
    ) -> None:
        path = self._path(points)
        path.close()
        self.canvas.drawPath(path, *self._paint(fill, edge, line))

    def line(self, points: Sequence[Point], ink: Rgb, width: float, dash: float = 0) -> None:
        self.canvas.setDash([dash, dash] if dash else [])
        self.canvas.drawPath(self._path(points), *self._paint(None, ink, width))
        self.canvas.setDash([])

    def shape(
        self, color: int, center: Point, radius: float, fill: Rgb, edge: Rgb | None = None
    ) -> None:
        """A color's own shape."""
        with self.at(center, scale=radius):
            self.polygon(SHAPES[color], fill, edge, 0.1)

    def text(
        self, words: str, middle: Point, size: float, ink: Rgb, font: str = BOLD, spacing: float = 0
    ) -> None:
        """One line, centered on `middle`."""
        self.canvas.setFont(font, size)
        self.canvas.setFillColor(_color(ink))
        with self.at(middle):  # or the spacing would outlast this line
            self.canvas.drawCentredString(0, -0.36 * size, words, charSpace=spacing)

    def title(self, words: str) -> None:
        self.text(words, (PAGE_WIDTH / 2, PAGE_HEIGHT - MARGIN - 4), 6, NIGHT)

    def column(self, top_left: Point, width: float, prose: str) -> None:
        """Each unindented line begins a paragraph, a "## heading" or a "1. step".

        Raises ReportLab's LayoutError if the text would run into the bottom margin.
        """
        room = width * mm, (top_left[1] - MARGIN) * mm
        paragraphs = map(_paragraph, re.split(r"\n(?! )", prose.strip()))
        column = KeepInFrame(*room, list(paragraphs), mode="error")
        with self.at(top_left, scale=1 / mm):
            _, height = column.wrapOn(self.canvas, *room)
            column.drawOn(self.canvas, 0, -height)

    def _path(self, points: Sequence[Point]) -> PDFPathObject:
        path = self.canvas.beginPath()
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        return path

    def _paint(self, fill: Rgb | None, edge: Rgb | None, line: float) -> tuple[int, int]:
        """Set the inks, and give ReportLab's `stroke` and `fill` flags."""
        if fill:
            self.canvas.setFillColor(_color(fill))
        if edge:
            self.canvas.setStrokeColor(_color(edge))
            self.canvas.setLineWidth(line)
            self.canvas.setLineCap(1)
            self.canvas.setLineJoin(1)
        return int(edge is not None), int(fill is not None)
