"""The black core, which is the caps' wells and the speaker's chamber, and that chamber's lid."""

from manifold3d import CrossSection, Manifold

from simon_hardware.case import artwork, bought
from simon_hardware.case.parts import caps
from simon_hardware.case.plan import BOSS_RADIUS, CAP_TOP, CORE_TOP, THIN_WALL, WAIST, WALL, Plan
from simon_hardware.solids import (
    FACE_DOWN,
    Piece,
    Point,
    disk,
    grown,
    loft,
    merged,
    post,
    prism,
    rectangle,
    union,
)

SPEAKER_FACE = CORE_TOP - THIN_WALL - 1  # which leaves its cone room to move
LID_TOP = 3.6
LID_BOTTOM = LID_TOP - THIN_WALL
WELL_BOTTOM = LID_TOP  # low enough to keep each LED from its neighbors' caps
WIRE_RADIUS = 1.8
_CHAMBER = (WAIST - 2 * (WALL + 0.4), 36.8)
_CORNER = 3.0
_FEET: list[Point] = [(x, y) for x in (-17.5, 17.5) for y in (-14, 14)]


def cone() -> CrossSection:
    """What of the speaker's face is left open."""
    width, depth, _ = (side - 2 * bought.SPEAKER_RIM for side in bought.SPEAKER)
    return rectangle(width, depth, radius=9)


def core(plan: Plan) -> Piece:
    margin = caps.FLANGE + plan.cap_play + THIN_WALL
    pads = merged(plan.around_caps(margin, pad) for pad in plan.pads)
    block = prism(pads, WELL_BOTTOM, CORE_TOP)
    # Only its sides are beveled: a beveled corner would be too flat to print.
    beveled = loft(rectangle(_CHAMBER[0], 100), (0, 0), (CORE_TOP - 1.7, 0), (CORE_TOP, -1.55))
    block += beveled ^ prism(rectangle(100, _CHAMBER[1]), LID_TOP, CORE_TOP)
    block += prism(_corners(0), LID_BOTTOM, LID_TOP)
    bosses = merged(disk(BOSS_RADIUS + plan.clearance, screw) for screw in plan.screws)
    # The wall would thin to nothing beside a boss, so each notch opens straight outward.
    notches = merged(
        (boss + boss.translate((5 if boss.bounds()[0] > 0 else -5, 0))).hull()
        for boss in bosses.decompose()
    )
    cuts = [prism(notches, 0, CAP_TOP), _speaker_room(plan)]
    cuts += [caps.crest_room(plan, pad) for pad in plan.pads]
    cuts += [well(plan, key.offset).translate((*key.at, 0)) for key in plan.keys]
    return Piece(block - union(cuts), "black", "core", FACE_DOWN)


def well(plan: Plan, offset: Point) -> Manifold:
    shaft = prism(grown(caps.outline(plan, offset), plan.cap_play), 0, CAP_TOP)
    return shaft + caps.flange(plan, offset, plan.cap_play)


def lid(plan: Plan) -> Piece:
    """Its feet stand on the board, which keeps it shut."""
    plate = rectangle(*_CHAMBER) - _corners(plan.clearance) - disk(WIRE_RADIUS, plan.wire_hole)
    feet = (post(foot, 1.5, 0, LID_TOP) for foot in _FEET)
    solid = union([prism(plate, LID_BOTTOM, LID_TOP), *feet])
    return Piece(solid, "black", "small-parts", FACE_DOWN)


def _corners(play: float) -> CrossSection:
    """Four tabs on the chamber's walls, between which the lid lies."""
    width, depth = _CHAMBER
    tabs = rectangle(width, depth) - rectangle(width - 2 * (_CORNER + play), depth)
    return tabs - rectangle(width, depth - 2 * (THIN_WALL + play))


def _speaker_room(plan: Plan) -> Manifold:
    width, depth, _ = bought.SPEAKER
    guides = merged(rectangle(THIN_WALL, 100, (x, 0)) for x in (-10, 10))
    guides -= rectangle(width, depth + 2 * plan.clearance)
    chamber = grown(rectangle(*_CHAMBER), -THIN_WALL) - _corners(THIN_WALL)
    behind = prism(chamber, 0, SPEAKER_FACE) - prism(guides, SPEAKER_FACE - 3, CAP_TOP)
    before = prism(cone(), SPEAKER_FACE - 1, CORE_TOP - THIN_WALL)
    return union([behind, before, prism(artwork.grille(), SPEAKER_FACE, CAP_TOP)])
