"""The outside of the case: the shell on top, and the base, which carries the board and the cells.

They share the openings for USB and POWER. The card has none.
"""

from manifold3d import CrossSection, Manifold

from simon_hardware.case import bought
from simon_hardware.case.artwork import text
from simon_hardware.case.parts import bay, caps
from simon_hardware.case.plan import (
    BOSS_RADIUS,
    BOTTOM,
    CORE_TOP,
    ENGRAVING,
    SCREW_HEAD,
    SEAM,
    SHELL_TOP,
    THIN_WALL,
    WALL,
    Plan,
    Port,
)
from simon_hardware.solids import (
    FACE_DOWN,
    Piece,
    Point,
    box,
    carved,
    disk,
    facing,
    gable,
    loft,
    post,
    prism,
    rectangle,
    turned,
    union,
)

_BORDER = 1.7  # of black, around the caps
_SPEAKER_RADIUS = 12.6
# The rounded edge begins at 45 degrees, so that it prints face down.
_TOP_EDGE = ((-5.0, 0), (-3.7, -0.2), (-2.5, -0.7), (-1.4, -1.4), (0, -2.7))

FLOOR = BOTTOM + WALL
_BOTTOM_EDGE = ((0, -4.0), (2.2, -2.1), (4.2, -0.9), (6.2, -0.25), (8.2, 0))
_BOOTSEL_RADIUS = 1.8
_WELL_RADIUS = bought.HEAD_RADIUS + 1.3

# Taller than what it passes, since sockets differ, and too low for a child's finger.
_USB_OPENING = (bought.USB_SOCKET[1] + 1.2, 4.4)
_PLUG_RECESS = 0.6


def pilot_hole(plan: Plan, at: Point) -> Manifold:
    """The screw cuts its own thread."""
    radius = bought.SCREW_CORE_RADIUS + 0.1 + plan.grip
    return post(at, radius, -1, SCREW_HEAD + bought.SCREW_LENGTH + 1)


def shell(plan: Plan) -> Piece:
    outside = loft(plan.outline, (SEAM, 0), *((SHELL_TOP + z, by) for z, by in _TOP_EDGE))
    inside = loft(plan.outline, (SEAM - 1, -WALL), (CORE_TOP - 1.8, -WALL), (CORE_TOP, -WALL - 1.6))
    bevel = ((CORE_TOP - 1, 0), (SHELL_TOP - 0.9, 0), (SHELL_TOP + 0.1, 0.9))
    openings = [loft(plan.around_caps(_BORDER, pad), *bevel) for pad in plan.pads]
    openings.append(turned((0, 0), *((z, _SPEAKER_RADIUS + by) for z, by in bevel)))
    solid = outside - inside - union(openings)
    solid += union(_boss(screw, BOSS_RADIUS, 0, SHELL_TOP) for screw in plan.screws) ^ outside
    # The tongue fills the base's slot above the USB opening.
    usb = plan.usb
    tongue = _above(usb, _USB_OPENING[0] - 2 * plan.clearance, SEAM + 1)
    solid += facing(tongue, usb.bearing, usb.wall - WALL + 0.01, usb.wall - 0.01)
    solid -= _openings(plan)
    solid -= union(pilot_hole(plan, screw) for screw in plan.screws)
    return Piece(solid, "gray-blue", "shell", FACE_DOWN).engraved(*_marks(plan))


def _marks(plan: Plan) -> list[Manifold]:
    middle, pad = 6.2, plan.pads[1][1]
    names = [
        (0, text("NABOO", 8.5, (0, middle))),
        (180, text("TRADE", 5.6, (0, middle + 3.9))),
        (180, text("FEDERATION", 5.6, (0, middle - 3.9), width=0.6)),
    ]
    marks = [carved(words, bearing, plan.half_length, ENGRAVING, -1) for bearing, words in names]
    for bearing in (90, 270):
        for word, along in (("SIMON", -pad), ("STATION", pad)):
            words = text(word, 6.5, (along, middle))
            marks.append(carved(words, bearing, plan.half_width, ENGRAVING, -1))
    for port, word, z in ((plan.power, "POWER", 1.2), (plan.usb, "USB", -2)):
        letters = text(word, 3.6, (port.seen[0], z), width=0.6)
        marks.append(carved(letters, port.bearing, port.wall, ENGRAVING, -1))
    for x in (-17.4, 17.4):
        slit = rectangle(1.1, 11, (x, 0), 0.54)
        marks.append(prism(slit, SHELL_TOP - ENGRAVING, SHELL_TOP + 1))
    return marks


def base(plan: Plan) -> Piece:
    lip = WALL + plan.clearance
    outside = loft(plan.outline, *((BOTTOM + z, by) for z, by in _BOTTOM_EDGE), (SEAM, 0))
    outside += loft(plan.outline, (SEAM - 1, -lip), (plan.underside, -lip))
    inside = loft(
        plan.outline,
        (FLOOR, -4.6),
        *((BOTTOM + z + 0.7, by - WALL) for z, by in _BOTTOM_EDGE[1:]),
        (SEAM - 3.4, -WALL),
        (SEAM - 1.2, -lip - THIN_WALL),
        (0, -lip - THIN_WALL),
    )
    inside += _module_room(plan)
    x, y = plan.bootsel
    button = plan.pico_face - bought.BOOTSEL_HEIGHT
    posts = [plan.pads[1], plan.end_posts[1]]
    fittings = [
        bay.walls(plan),
        post((x, y), _BOOTSEL_RADIUS + THIN_WALL, BOTTOM, button - 2),
        *(turned(at, (BOTTOM, 4.4), (FLOOR + 3, 2.8), (plan.underside, 2.8)) for at in posts),
        *(_boss(screw, _WELL_RADIUS, BOTTOM, plan.underside) for screw in plan.screws),
    ]
    cuts = [
        bay.room(plan),
        turned((x, y), (BOTTOM - 1, _BOOTSEL_RADIUS), (button, _BOOTSEL_RADIUS)),
        _openings(plan),
        # The USB socket comes down this slot, and nothing has to bridge.
        _through(plan.usb, _above(plan.usb, _USB_OPENING[0], 0)),
        *(_screw_well(plan, screw) for screw in plan.screws),
    ]
    solid = outside - inside + (union(fittings) ^ outside) - union(cuts)
    return Piece(solid, "black", "base").engraved(
        bay.underside_mark(text("BOOTSEL", 4), (x - plan.usb.side * 16, y)),
        *warnings(plan),
    )


def warnings(plan: Plan) -> list[Manifold]:
    x, y = plan.pads[1]
    return [
        bay.underside_mark(text("AGE 3+", 8), (x, y + 2.5)),
        bay.underside_mark(text("NOT SAFETY TESTED", 4, width=0.62), (x, y - 7.5)),
    ]


def _module_room(plan: Plan) -> Manifold:
    """The lip gives way where the modules and the POWER button come down past it."""
    rooms = []
    widths = {plan.usb: bought.PICO[1], plan.card: bought.DFPLAYER[1], plan.power: 13}
    for port, width in widths.items():
        across = (port.y - width / 2 - 0.6, port.y + width / 2 + 0.6)
        rooms.append(box((0, port.side * 100), across, (SEAM - 6, 0)))
    within = loft(plan.outline, (SEAM - 6, -WALL), (0, -WALL))
    return union(rooms) ^ within


def _screw_well(plan: Plan, at: Point) -> Manifold:
    """It opens outward at its mouth, where the rounded edge would leave a sliver."""
    x, y = at
    tunnel = gable(2 * bought.HEAD_RADIUS + plan.clearance + 0.1, BOTTOM - 1, BOTTOM + 3.5)
    mouth = facing(tunnel, 90 if x > 0 else -90, 0, 10).translate((x, y, 0))
    return bay.countersink(plan, at, SCREW_HEAD, 0) + mouth


def _openings(plan: Plan) -> Manifold:
    usb = plan.usb
    grip = usb.outline(bought.USB_PLUG[0] + 2, bought.USB_PLUG[1] + 2, 2)
    recess = carved(grip, usb.bearing, usb.wall, _PLUG_RECESS, up=1)
    # POWER's is open toward the seam in both parts, so that the button drops in.
    face = caps.power_face(plan, plan.clearance)
    left, _, right, _ = face.bounds()
    notch = (face + rectangle(right - left, 0.02, ((left + right) / 2, SEAM))).hull()
    return union([recess, _through(plan.power, notch), _through(usb, usb.outline(*_USB_OPENING))])


def _through(port: Port, shape: CrossSection) -> Manifold:
    return facing(shape, port.bearing, port.wall - 4, port.wall + 5)


def _above(port: Port, width: float, top: float) -> CrossSection:
    return rectangle(width, top - port.z, (port.seen[0], (top + port.z) / 2))


def _boss(at: Point, radius: float, low: float, high: float) -> Manifold:
    """Around a screw, and from there out into the wall."""
    return prism((disk(radius, at) + disk(radius, (at[0] * 1.2, at[1]))).hull(), low, high)
