"""What a player touches: the eight caps, each pad's crest, and the POWER button."""

import math

from manifold3d import CrossSection, Manifold

from simon_hardware.case import artwork, bought
from simon_hardware.case.plan import BOSS_RADIUS, CAP_TOP, CORE_TOP, ENGRAVING, WALL, Key, Plan
from simon_hardware.solids import (
    FACE_DOWN,
    Piece,
    Point,
    disk,
    facing,
    grown,
    loft,
    merged,
    prism,
    rectangle,
    turned,
)

ANSWERS = {"green": "YES", "red": "LAST", "yellow": "NO", "blue": "LONGEST"}

TRAVEL = 3.2  # until the legs land on the board; a whole number of 0.2 or 0.3 mm layers
FACE = 1.6  # the diffuser: thin enough to print solid, with no infill to show
FILLET = 0.8  # between the face and the skirt
SKIRT = 1.0
SKIRT_BOTTOM = 14.4
FLANGE, FLANGE_TOP = 1.1, 16.4
_LEG = (7.0, 1.8)
_SOCKET = (6.4, 5.1)
_CREST_RADIUS, _CREST_SHOULDER = 5.7, 0.8
_CREST_ROOM = 8.5

POWER_FACE = (10.0, 6.0)
POWER_PLAY = 0.3  # before it meets the switch
_POWER_PROUD = 1.4


def outline(plan: Plan, offset: Point) -> CrossSection:
    """A cap's own, around its switch. `offset` is where that is on the pad."""
    middle = (-offset[0], -offset[1])
    square = rectangle(plan.cap_side, plan.cap_side) ^ plan.around_caps(0, middle)
    screw = (middle[0] + math.copysign(plan.screws[0][0], offset[0]), middle[1])
    boss = disk(BOSS_RADIUS + plan.clearance + 0.9 + plan.cap_play, screw)
    return grown(grown(square - disk(_CREST_ROOM, middle) - boss, -2.4), 2.4).simplify(0.015)


def flange(plan: Plan, offset: Point, play: float = 0) -> Manifold:
    """Runs along the pad's rim, and keeps the cap under the core. It slopes, so that it prints."""
    middle = (-offset[0], -offset[1])
    rim = loft(
        plan.around_caps(play, middle),
        (0 if play else SKIRT_BOTTOM, FLANGE),
        (FLANGE_TOP - FLANGE + play, FLANGE),
        (FLANGE_TOP + play + 0.3, -0.3),
    )
    # It stops short of the screws, which stand between the caps.
    shift = BOSS_RADIUS + 2
    at = (math.copysign(shift, offset[0]), math.copysign(shift, offset[1]))
    side = plan.cap_side + 2 * play
    return rim ^ prism(rectangle(side, side, at) - plan.around_caps(-SKIRT, middle), -1, CAP_TOP)


def socket(plan: Plan, top: float) -> Manifold:
    """Split in two, so that it springs onto the switch's cross."""
    grip = 2 * plan.grip
    cross = rectangle(bought.STEM_SPAN + 0.2 + grip, bought.STEM_ARM_ACROSS + grip)
    cross += rectangle(bought.STEM_ARM_ALONG + grip, 10)
    mouth = bought.SWITCH_HEIGHT + 0.2
    column = prism(rectangle(*_SOCKET, radius=1), mouth, top)
    return column - prism(cross, 0, bought.SWITCH_HEIGHT + bought.STEM_HEIGHT)


def cap(plan: Plan, key: Key) -> Piece:
    x, y = key.offset
    offset = (-x, -y) if key.pad else (x, y)
    shape, ceiling = outline(plan, offset), CAP_TOP - FACE
    body = loft(shape, (SKIRT_BOTTOM, 0), (CAP_TOP - 1.6, 0), (CAP_TOP - 0.8, -0.3), (CAP_TOP, -1))
    hollow = loft(shape, (0, -SKIRT), (ceiling - FILLET, -SKIRT), (ceiling, -SKIRT - FILLET))
    leg = rectangle(*_LEG, (0, (plan.cap_side - _LEG[1]) / 2 - 0.05))
    legs = prism(merged(leg.rotate(turn) for turn in range(0, 360, 90)), TRAVEL, ceiling + 0.1)
    solid = body + flange(plan, offset) - hollow + legs + socket(plan, ceiling + 0.1)
    word = ANSWERS[key.color]
    marks = [
        artwork.shape(key.color, 6.8).translate((0, 2.6)),
        artwork.text(word, 4.2, (0, -6.6), width=min(0.72, 4.1 / len(word))),
    ]
    piece = Piece(solid, key.color, f"caps-{key.color}", FACE_DOWN)
    piece = piece.engraved(*(prism(mark, CAP_TOP - ENGRAVING, CAP_TOP + 1) for mark in marks))
    return piece.placed((*key.at, 0), turn=180 * key.pad)  # upright for its own pilot


def crest_room(plan: Plan, at: Point) -> Manifold:
    narrow = _CREST_RADIUS + plan.clearance
    wide = narrow + _CREST_SHOULDER
    shoulder = CORE_TOP - 2 - plan.clearance + 0.1
    return turned(
        at, (0, wide), (shoulder - _CREST_SHOULDER, wide), (shoulder, narrow), (CAP_TOP, narrow)
    )


def crest(plan: Plan, pad: int) -> Piece:
    """A pillar on the board, whose shoulder carries the core."""
    top, shoulder = CORE_TOP + 1.6, CORE_TOP - 2
    wide = _CREST_RADIUS + _CREST_SHOULDER
    pillar = turned(
        (0, 0),
        (0, 4.5),
        (10, 4.5),
        (12, wide),
        (shoulder - _CREST_SHOULDER, wide),
        (shoulder, _CREST_RADIUS),
        (top - 0.4, _CREST_RADIUS),
        (top, _CREST_RADIUS - 0.4),
    )
    pillar -= prism(disk(3.3), -1, 12)
    color = ("yellow", "blue")[pad]
    piece = Piece(pillar, color, f"caps-{color}", FACE_DOWN)
    mark = prism(artwork.crest(pad), top - ENGRAVING, top + 1)
    return piece.engraved(mark).placed((*plan.pads[pad], 0))


def power_face(plan: Plan, play: float = 0) -> CrossSection:
    """As it is seen from outside."""
    width, height = (side + 2 * play for side in POWER_FACE)
    return plan.power.outline(width, height, 1.5 + play)


def power_button(plan: Plan) -> Piece:
    port, bearing = plan.power, plan.power.bearing
    back, front = abs(port.x) + POWER_PLAY, port.wall + _POWER_PROUD
    collar = rectangle(POWER_FACE[0] + 3, POWER_FACE[1] + 1.5, (port.seen[0], port.z - 0.75), 1)
    solid = facing(collar, bearing, back, port.wall - WALL - 0.1)
    solid += facing(power_face(plan), bearing, back, front)
    mark = facing(artwork.power().translate(port.seen), bearing, front - ENGRAVING, front + 1)
    return Piece(solid, "red", "caps-red", (0, -bearing, 0)).engraved(mark)
