"""The arcade box's sizes, and its PDF: the lid, the same with little ink, and the templates.

Places are millimeters from the middle of its lid. The Naboo pilot sits at -y.
"""

from itertools import product
from math import copysign, cos, radians, sin

from simon_hardware import facts
from simon_tools.common.facts import PAD_NAMES, layout
from simon_tools.common.palette import RGB, WHITE, Point, mix
from simon_tools.common.pen import NIGHT, PAGE_WIDTH, PLAIN, Pen
from simon_tools.sorry.printing import scenery
from simon_tools.sorry.printing.pdf import draw_ruler

LID = (180.0, 240.0)
INSIDE_HEIGHT = 75.0  # a button with its leads takes about 50, and the jumpers bend under it
LID_THICKNESS, WALL = 6.0, 12.0  # in plywood
SCREWS = list(product((-84.0, 84.0), (-100.0, 100.0)))

PAD_OFFSET = 63.0
# From a pad's middle, as its pilot sees it: green, red, yellow, blue.
ON_PAD = ((-26.0, 22.5), (26.0, 22.5), (-26.0, -22.5), (26.0, -22.5))
BUTTONS = [(turn * x, turn * (y - PAD_OFFSET)) for turn in (1, -1) for x, y in ON_PAD]
THREAD, WIDEST_HOLE, RIM, NUT = 28.0, 30.0, 33.3, 38.0  # diameters; the nut's is assumed

# In a long wall, seen from outside, from the middle of its top edge.
SMALL_HOLE = 4.0
SPEAKER, NOTCH = (40.0, -45.0), (-65.0, 0.0)
NOTCH_SIZE = 5.0
WALL_HOLES = [
    *((SPEAKER[0] + x, SPEAKER[1]) for x in (-21, -7, 0, 7, 21)),  # the outer two take a tie
    *((SPEAKER[0] + x, SPEAKER[1] + y) for x, y in product((-10.5, -3.5, 3.5, 10.5), (-6, 6))),
    *((NOTCH[0] + x, -25.0) for x in (-5, 5)),  # for the cable's tie
]

# The card that carries both boards, and the middle and size of each on it.
TRAY = (170.0, 90.0)
TERMINAL_BOARD = (-54.0, 0.0), (52.0, 33.0)
BREADBOARD = (36.0, 0.0), (83.0, 55.0)
TRAY_HOLES = list(product((-20.0, -10.0), (-38.0, 38.0)))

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
    width, depth = LID
    _frame(pen, (0, 0), LID)
    pen.clip_to_box((-width / 2, -depth / 2), width, depth)
    scenery.draw_sky(pen)
    ink = NIGHT if pen.is_low_ink else WHITE
    for pad, name in enumerate(PAD_NAMES):
        with pen.at((0, 0), 180 * pad):
            pen.text("SIMON STATION", (0, -6.5), 8, ink, spacing=2)
            pen.text(name.upper(), (0, -115.3), 5, ink, spacing=2)
            with pen.at((72, 0), -18):
                scenery.draw_ringed_planet(pen, 8, scenery.STARLIGHT)
            with pen.at((0, -PAD_OFFSET)):
                for color in layout.COLORS:
                    _quarter(pen, color)
                pen.disk((0, 0), 9, WHITE if pen.is_low_ink else NIGHT)
                scenery.draw_sparkle(pen, (0, 0), 6.5, ink)
    for screw in SCREWS:
        _hole(pen, screw, 3)


def _quarter(pen: Pen, color: int) -> None:
    """A quarter of a pad's rounded oval, with its shape, its answer and its button's hole."""
    button = ON_PAD[color]
    right, up = (copysign(1, along) for along in button)
    angles = (radians(degrees) for degrees in range(0, 91))
    rim = [(right * (2 + 83 * cos(a) ** 0.6), up * (2 + 45 * sin(a) ** 0.6)) for a in angles]
    pen.polygon([(2 * right, 2 * up), *rim], pen.area(RGB[color]), mix(RGB[color], WHITE, 0.45), 1)
    ink = NIGHT if pen.is_low_ink or color == layout.YELLOW else WHITE
    pen.shape(color, (62 * right, 24 * up), 9, ink)
    pen.text(_ANSWERS[color], (63 * right, 9 * up), 6.4, ink)
    pen.disk(button, NUT / 2 + 0.5, NIGHT)  # a light shows best against the dark
    pen.disk(button, WIDEST_HOLE / 2, WHITE)
    _hole(pen, button, THREAD)
    pen.text(f"{THREAD:g} mm", (button[0], button[1] - 6), 3, NIGHT, PLAIN)


def _wall(pen: Pen) -> None:
    height = INSIDE_HEIGHT
    _frame(pen, (0, -height / 2), (LID[0], height))
    pen.text("Along the top edge of a long wall, from outside", (0, 4), 4, NIGHT, PLAIN)
    _frame(pen, (NOTCH[0], -NOTCH_SIZE / 2), (NOTCH_SIZE, NOTCH_SIZE))
    for hole in WALL_HOLES:
        _hole(pen, hole, SMALL_HOLE)
    for words, place in (
        ("The cable's notch", (NOTCH[0], -10)),
        ("Its tie", (NOTCH[0], -32)),
        ("The speaker, and its tie", (SPEAKER[0], SPEAKER[1] + 14)),
        (f"Every hole is {SMALL_HOLE:g} mm (5/32 in)", (0, -68)),
    ):
        pen.text(words, place, 3.5, NIGHT, PLAIN)


def _tray(pen: Pen) -> None:
    pen.text("The tray: glue it to stiff card", (0, TRAY[1] / 2 + 4), 4, NIGHT, PLAIN)
    _frame(pen, (0, 0), TRAY)
    for hole in TRAY_HOLES:
        _hole(pen, hole, SMALL_HOLE)
    for words, (middle, size) in (
        ("Terminal board, USB at the left", TERMINAL_BOARD),
        ("Breadboard, with hole a1 at the lower left", BREADBOARD),
    ):
        _frame(pen, middle, size)
        pen.text(words, middle, 3.2, NIGHT, PLAIN)
    # The board's own labels are hidden under the Pico. Its screws are in two blocks of ten.
    for number, name in enumerate(facts.PICO, 1):
        column, side = (number, -1) if number <= 20 else (41 - number, 1)
        x = TERMINAL_BOARD[0][0] + 2.54 * (column - 10.5) + copysign(0.25, column - 10.5)
        with pen.at((x, 0), -90):
            pen.text(str(number), (side * 24.5, 0), 2.4, NIGHT)
            pen.text(name, (side * 32, 0), 2, NIGHT, PLAIN)
