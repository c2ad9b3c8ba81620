"""The openings in the long sides, which the shell and the base share."""

from manifold3d import CrossSection, Manifold

from simon_hardware.case import bought
from simon_hardware.case.lettering import text
from simon_hardware.case.parts import caps
from simon_hardware.case.plan import ENGRAVING, SEAM, WALL, Plan, Port
from simon_hardware.case.solids import carved, facing, rectangle, union

# Taller than what they pass, since sockets differ, and too low for a child's finger.
_USB_OPENING = (bought.USB_SOCKET[1] + 1.2, 4.4)
_CARD_OPENING = (bought.CARD[1] + 2, 4.0)
_PLUG_RECESS = 0.6


def outline(port: Port, width: float, height: float, radius: float = 0) -> CrossSection:
    """A rectangle around the port, as it is seen from outside."""
    return rectangle(width, height, (port.side * port.y, port.z), radius)


def through(plan: Plan, port: Port, shape: CrossSection) -> Manifold:
    wall = plan.wall_at(port)
    return facing(shape, 90 * port.side, wall - 4, wall + 5)


def labels(plan: Plan) -> list[Manifold]:
    marks = []
    for port, word, z in (
        (plan.power, "POWER", 1.2),
        (plan.card, "CARD", -2),
        (plan.usb, "USB", -2),
    ):
        letters = text(word, 3.6, (port.side * port.y, z), width=0.6)
        marks.append(carved(letters, 90 * port.side, plan.wall_at(port), ENGRAVING, up=-1))
    return marks


def openings(plan: Plan) -> Manifold:
    usb = plan.usb
    grip = outline(usb, bought.USB_PLUG[0] + 2, bought.USB_PLUG[1] + 2, 2)
    recess = carved(grip, 90 * usb.side, plan.wall_at(usb), _PLUG_RECESS, up=1)
    holes = (through(plan, port, outline(port, *size)) for port, size in _sockets(plan))
    return union([recess, _power(plan), *holes])


def slots(plan: Plan) -> Manifold:
    """In the base, above each opening: the sockets come down them, and nothing has to bridge."""
    return union(through(plan, port, _above(port, width, 0)) for port, (width, _) in _sockets(plan))


def tongues(plan: Plan) -> Manifold:
    """On the shell, to fill those slots."""
    solids = []
    for port, (width, _) in _sockets(plan):
        shape, wall = _above(port, width - 2 * plan.clearance, SEAM + 1), plan.wall_at(port)
        solids.append(facing(shape, 90 * port.side, wall - WALL + 0.01, wall - 0.01))
    return union(solids)


def _sockets(plan: Plan) -> list[tuple[Port, tuple[float, float]]]:
    return [(plan.usb, _USB_OPENING), (plan.card, _CARD_OPENING)]


def _power(plan: Plan) -> Manifold:
    """Open toward the seam in both parts, so that the button drops in."""
    face = caps.power_face(plan, plan.clearance)
    left, _, right, _ = face.bounds()
    slot = rectangle(right - left, 0.02, ((left + right) / 2, SEAM))
    return through(plan, plan.power, (face + slot).hull())


def _above(port: Port, width: float, top: float) -> CrossSection:
    return rectangle(width, top - port.z, (port.side * port.y, (top + port.z) / 2))
