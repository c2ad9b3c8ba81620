"""The battery bay under Naboo's pad: its walls in the base, its door and its roof."""

from manifold3d import CrossSection, Manifold

from simon_hardware.case import bought
from simon_hardware.case.artwork import text
from simon_hardware.case.plan import BOTTOM, ENGRAVING, THIN_WALL, Plan
from simon_hardware.solids import (
    FACE_DOWN,
    Piece,
    Point,
    box,
    facing,
    gable,
    grown,
    loft,
    merged,
    post,
    prism,
    rectangle,
    turned,
    union,
)

HOLDER_BOTTOM = BOTTOM + 3.0
NUT_BOTTOM = BOTTOM + bought.SCREW_LENGTH - bought.NUT_HEIGHT - 0.6
_ROOF_BOTTOM = HOLDER_BOTTOM + bought.HOLDER[2] + 0.2
_ROOF_TOP = _ROOF_BOTTOM + THIN_WALL
_OPENING = (46.6, 54.4)  # passes the cells, but not their holder
_DOOR_TOP = HOLDER_BOTTOM - 0.2
LOCK_NUT_BOTTOM = _DOOR_TOP + 0.3  # which leaves the screw free to turn and to lean
_LOCK_NUT_ROOM = 3.5
_BEVEL = 1.6
_TAB = (10.0, 2.8, 1.3)
_EAR = 11.0


def countersink(plan: Plan, at: Point, head: float, top: float) -> Manifold:
    """For a screw that points up, with the flat of its head at `head`."""
    wide, narrow = (r + plan.clearance / 2 for r in (bought.HEAD_RADIUS, bought.SCREW_RADIUS))
    return turned(at, (BOTTOM - 1, wide), (head, wide), (head + 1.7, narrow), (top, narrow))


def nut_slot(plan: Plan, at: Point) -> Manifold:
    """Open toward the holder, which then keeps the nut in."""
    x, y = at
    eaves = NUT_BOTTOM + bought.NUT_HEIGHT + 0.3
    tunnel = gable(bought.NUT_FLATS + plan.clearance, NUT_BOTTOM, eaves)
    return facing(tunnel, 0, -3.3, 6).translate((x, y, 0))


def walls(plan: Plan) -> Manifold:
    """What the bay adds to the base."""
    x, y = plan.door_screw
    frame = prism(grown(_inside(plan), THIN_WALL + 2), BOTTOM, HOLDER_BOTTOM)
    boss = box((x - 4.8, x + 4.8), (y - 4.6, y + 4.8), (BOTTOM, _ROOF_BOTTOM))
    over_ear = box((x - 7.5, x + 7.5), (y - 4.6, y + 6.4), (BOTTOM, BOTTOM + 7))
    sides = prism(grown(_inside(plan), THIN_WALL), BOTTOM, _ROOF_TOP)
    return union([frame, boss, over_ear, sides])


def room(plan: Plan) -> Manifold:
    """What the bay takes out of the base."""
    x, y = plan.bay
    inner_end, at = y + bought.HOLDER[1] / 2, plan.door_screw
    under_tab = _DOOR_TOP - _TAB[2] - plan.clearance
    tunnel = gable(_TAB[0] + 2 * plan.clearance, under_tab, HOLDER_BOTTOM)
    pocket = facing(tunnel, 0, -1, 3.2 + 2 * plan.clearance)  # right through the bay's wall
    cuts = [
        prism(_inside(plan), HOLDER_BOTTOM, 0),
        _door_blank(plan, plan.clearance),
        *(pocket.translate((*root, 0)) for root in _tab_roots(plan)),
        _screw_way(at),
        nut_slot(plan, at),
    ]
    for side in (-1, 1):  # for the holder's leads, which may leave by either corner
        across = (x + side * 18.5, x + side * 23)
        cuts.append(box(across, (inner_end - 1, inner_end + 3), (HOLDER_BOTTOM + 3, 0)))
    return union(cuts)


def door(plan: Plan) -> Piece:
    tabs = merged(rectangle(_TAB[0], 2 * _TAB[1], root) for root in _tab_roots(plan))
    solid = _door_blank(plan, 0) + prism(tabs, _DOOR_TOP - _TAB[2], _DOOR_TOP)
    solid -= countersink(plan, plan.door_screw, BOTTOM + 0.1, 0)
    words = [text("3 AA", 9, (0, 5)), text("NO LITHIUM", 4, (0, -6))]
    marks = (underside_mark(line, plan.bay) for line in words)
    return Piece(solid, "black", "small-parts", FACE_DOWN).engraved(*marks)


def roof(plan: Plan) -> Piece:
    """Lies on the holder, keeps it from the solder joints, and holds up the board."""
    outline = rectangle(*bought.HOLDER[:2], plan.bay)
    plate = prism(outline, _ROOF_BOTTOM, _ROOF_TOP)
    # Its posts are not the same from both ends, so it says which way it goes.
    x, y = plan.bay
    name = prism(text("NABOO", 5, (x, y - 17)), _ROOF_TOP - 0.25, 0)
    posts = [plan.pads[0], plan.end_posts[0]]
    solid = union([plate, *(post(at, 2.6, _ROOF_BOTTOM, plan.underside) for at in posts)])
    solid ^= prism(outline, BOTTOM, 0)
    return Piece(solid, "black", "small-parts").engraved(name)


def underside_mark(mark: CrossSection, at: Point) -> Manifold:
    return prism(mark.mirror((1, 0)).translate(at), BOTTOM - 1, BOTTOM + ENGRAVING - 0.1)


def _screw_way(at: Point) -> Manifold:
    """Wide for the lock nut, then a funnel: the screw comes in leaning, as the door swings shut."""
    narrow, neck = bought.SCREW_RADIUS + 0.6, NUT_BOTTOM - 1.6
    funnel = ((neck - _LOCK_NUT_ROOM + narrow - 0.2, _LOCK_NUT_ROOM), (neck, narrow))
    return turned(at, (BOTTOM, _LOCK_NUT_ROOM), *funnel, (NUT_BOTTOM + 1, narrow))


def _inside(plan: Plan) -> CrossSection:
    width, length, _ = (side + 2 * plan.clearance for side in bought.HOLDER)
    return rectangle(width, length, plan.bay)


def _door_blank(plan: Plan, play: float) -> Manifold:
    """Beveled along its sides, so that it cannot be pushed in."""
    x, y = plan.bay
    width, length = (side - 2 * plan.clearance + 2 * play for side in _OPENING)
    top = HOLDER_BOTTOM if play else _DOOR_TOP
    low = BOTTOM - play
    bevel = ((low, _BEVEL), (BOTTOM + 0.6, _BEVEL), (BOTTOM + 0.8 + _BEVEL, 0), (top, 0))
    plate = loft(rectangle(width, length + 20, (x, y)), *bevel)
    plate ^= prism(rectangle(100, length, (x, y)), low, top)
    # The ear for the screw seats against the slopes of its tunnel.
    tunnel = gable(_EAR + 2 * play, low, BOTTOM + 1 - play / 2)
    ear = facing(tunnel, 180, y + length / 2 - 1, plan.door_screw[1] + 4.4 + play).translate(
        (x, 0, 0)
    )
    return plate + (ear if play else ear.trim_by_plane((0, 0, -1), -top))


def _tab_roots(plan: Plan) -> list[Point]:
    x, y = plan.bay
    return [(x + side * 12, y - _OPENING[1] / 2 + plan.clearance) for side in (-1, 1)]
