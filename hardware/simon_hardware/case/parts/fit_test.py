"""A quick print with every fit of the case: a cap to light, and a slice of its well."""

from manifold3d import Manifold

from simon_hardware.case.parts import bay, caps, housing
from simon_hardware.case.plan import BOSS_RADIUS, CAP_TOP, THIN_WALL, Key, Plan
from simon_hardware.solids import FACE_DOWN, Piece, box, grown, post, prism, union

_HEIGHT = 2.4


def _well_slice(plan: Plan, key: Key) -> Manifold:
    """With a screw's boss on one side, and the nut's slot on another."""
    hole = grown(caps.outline(plan, key.offset), plan.cap_play)
    edge = plan.cap_side / 2 + plan.cap_play
    screw, nut = (0, edge + BOSS_RADIUS + 0.3), (0, -edge - 4.6)
    slot = bay.nut_slot(plan, nut).translate((0, 0, 0.8 - bay.NUT_BOTTOM))
    block = box((-4.3, 4.3), (nut[1] - 3, -edge - 0.3), (0, slot.bounding_box()[5] + 0.8))
    solid = prism(grown(hole, THIN_WALL), 0, _HEIGHT) + post(screw, BOSS_RADIUS, 0, 4.8) + block
    return solid - union([prism(hole, -1, 10), housing.pilot_hole(plan, screw), slot])


def fit_test(plan: Plan) -> Piece:
    key = next(key for key in plan.keys if key.color == "yellow")  # the hardest to see lit
    cap = caps.cap(plan, key).solid.translate((-key.at[0], -key.at[1], -CAP_TOP)).rotate(FACE_DOWN)
    apart = cap.translate((plan.pitch + 3, 0, 0))
    return Piece(_well_slice(plan, key) + apart, key.color, "fit-test")
