"""The arcade box's PDF, at true size: the lid, the same with little ink, and the templates."""

from math import copysign, cos, radians, sin

from simon_hardware import pinouts
from simon_hardware.arcade import box
from simon_tools.common.facts import PAD_NAMES, layout
from simon_tools.common.palette import RGB, WHITE, Point, mix
from simon_tools.common.pen import NIGHT, PAGE_WIDTH, PLAIN, Pen
from simon_tools.sorry.printing import scenery
from simon_tools.sorry.printing.pdf import draw_ruler

LID_MIDDLE = (PAGE_WIDTH / 2, 148.0)  # on its page
_ANSWERS = ("YES", "LAST", "NO", "LONGEST")
_LINE = 0.25


def pdf() -> bytes:
    pen = Pen("Simon Station: the arcade box's lid")
    for pen.is_low_ink in (False, True):
        with pen.page():
            draw_ruler(pen)
            with pen.at(LID_MIDDLE):
                _lid(pen)
    with pen.page():
        pen.title("The arcade box's wall and tray")
        draw_ruler(pen)
        with pen.at((PAGE_WIDTH / 2, 240)):
            _wall(pen)
        with pen.at((PAGE_WIDTH / 2, 88)):
            _tray(pen)
    return pen.pdf()


def _frame(pen: Pen, middle: Point, size: Point) -> None:
    pen.box((middle[0] - size[0] / 2, middle[1] - size[1] / 2), size, None, NIGHT, _LINE)


def _hole(pen: Pen, middle: Point, diameter: float) -> None:
    with pen.at(middle):
        pen.disk((0, 0), diameter / 2, WHITE, NIGHT, _LINE)
        for x, y in ((1.5, 0), (0, 1.5)):
            pen.line([(-x, -y), (x, y)], NIGHT, _LINE)


def _lid(pen: Pen) -> None:
    width, depth = box.LID
    _frame(pen, (0, 0), box.LID)
    pen.clip_to_box((-width / 2, -depth / 2), width, depth)
    scenery.draw_sky(pen)
    ink = NIGHT if pen.is_low_ink else WHITE
    for pad, name in enumerate(PAD_NAMES):
        with pen.at((0, 0), 180 * pad):
            pen.text("SIMON STATION", (0, -6.5), 8, ink, spacing=2)
            pen.text(name.upper(), (0, -115.3), 5, ink, spacing=2)
            with pen.at((72, 0), -18):
                scenery.draw_ringed_planet(pen, 8, scenery.STARLIGHT)
            with pen.at((0, -box.PAD_OFFSET)):
                for color in layout.COLORS:
                    _quarter(pen, color)
                pen.disk((0, 0), 9, WHITE if pen.is_low_ink else NIGHT)
                scenery.draw_sparkle(pen, (0, 0), 6.5, ink)
    for screw in box.SCREWS:
        _hole(pen, screw, 3)


def _quarter(pen: Pen, color: int) -> None:
    """A quarter of a pad's rounded oval, with its shape, its answer and its button's hole."""
    button = box.ON_PAD[color]
    right, up = (copysign(1, along) for along in button)
    angles = (radians(degrees) for degrees in range(0, 91))
    rim = [(right * (2 + 83 * cos(a) ** 0.6), up * (2 + 45 * sin(a) ** 0.6)) for a in angles]
    pen.polygon([(2 * right, 2 * up), *rim], pen.area(RGB[color]), mix(RGB[color], WHITE, 0.45), 1)
    ink = NIGHT if pen.is_low_ink or color == layout.YELLOW else WHITE
    pen.shape(color, (62 * right, 24 * up), 9, ink)
    pen.text(_ANSWERS[color], (63 * right, 9 * up), 6.4, ink)
    pen.disk(button, box.NUT / 2 + 0.5, NIGHT)  # a light shows best against the dark
    pen.disk(button, box.WIDEST_HOLE / 2, WHITE)
    _hole(pen, button, box.THREAD)
    pen.text(f"{box.THREAD:g} mm", (button[0], button[1] - 6), 3, NIGHT, PLAIN)


def _wall(pen: Pen) -> None:
    height = box.INSIDE_HEIGHT
    _frame(pen, (0, -height / 2), (box.LID[0], height))
    pen.text("Along the top edge of a long wall, from outside", (0, 4), 4, NIGHT, PLAIN)
    _frame(pen, (box.NOTCH[0], -box.NOTCH_SIZE / 2), (box.NOTCH_SIZE, box.NOTCH_SIZE))
    for hole in box.WALL_HOLES:
        _hole(pen, hole, box.SMALL_HOLE)
    for words, place in (
        ("The cable's notch", (box.NOTCH[0], -10)),
        ("Its tie", (box.NOTCH[0], -32)),
        ("The speaker, and its tie", (box.SPEAKER[0], box.SPEAKER[1] + 14)),
        (f"Every hole is {box.SMALL_HOLE:g} mm (5/32 in)", (0, -68)),
    ):
        pen.text(words, place, 3.5, NIGHT, PLAIN)


def _tray(pen: Pen) -> None:
    pen.text("The tray: glue it to stiff card", (0, box.TRAY[1] / 2 + 4), 4, NIGHT, PLAIN)
    _frame(pen, (0, 0), box.TRAY)
    for hole in box.TRAY_HOLES:
        _hole(pen, hole, box.SMALL_HOLE)
    for words, (middle, size) in (
        ("Terminal board, USB at the left", box.TERMINAL_BOARD),
        ("Breadboard, with hole a1 at the lower left", box.BREADBOARD),
    ):
        _frame(pen, middle, size)
        pen.text(words, middle, 3.2, NIGHT, PLAIN)
    # The board's own labels are hidden under the Pico. Its screws are in two blocks of ten.
    for number, name in enumerate(pinouts.PICO, 1):
        column, side = (number, -1) if number <= 20 else (41 - number, 1)
        x = box.TERMINAL_BOARD[0][0] + 2.54 * (column - 10.5) + copysign(0.25, column - 10.5)
        with pen.at((x, 0), -90):
            pen.text(str(number), (side * 24.5, 0), 2.4, NIGHT)
            pen.text(name, (side * 32, 0), 2, NIGHT, PLAIN)
