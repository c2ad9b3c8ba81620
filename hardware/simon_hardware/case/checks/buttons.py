"""Do the caps and the POWER button work?"""

import math
from collections.abc import Iterator
from itertools import permutations, product

import numpy as np
from manifold3d import Manifold

from simon_hardware.case import bought, light
from simon_hardware.case.checks.fit import overlap
from simon_hardware.case.parts.caps import FACE
from simon_hardware.case.plan import CAP_TOP, Key
from simon_hardware.case.toy import Model
from simon_hardware.solids import disk, post, union

LEAST_CAP = 24
FIST_NEWTONS = 200
LEAST_LIT = {"face": 0.7, "word": 0.9}
_MARGIN = 0.2  # a layer of the print
# Low figures for printed PLA, in N/mm2.
_STRENGTH, _STIFFNESS = 25, 2000


def travel(toy: Model, key: Key) -> float:
    """Until the cap's lowest point reaches the board."""
    return float(toy[key.cap].bounding_box()[2])


def wrong_travel(toy: Model) -> Iterator[str]:
    for key in toy.plan.keys:
        name, depth = key.cap, travel(toy, key)
        # Pressed at its edge, a cap leans, and one leg lands early.
        early = toy.plan.cap_side / 2 * math.tan(math.radians(bought.WOBBLE_DEGREES))
        if depth - early < bought.LATEST_CLOSING + _MARGIN:
            yield f"The {name} may stop before its switch closes."
        if depth > bought.SHORTEST_TRAVEL - _MARGIN:
            yield f"The {name} may bottom out on its switch."


def jamming(toy: Model) -> Iterator[str]:
    """Each cap goes down straight, and leaning toward each side and corner."""
    for key in toy.plan.keys:
        near = post(key.at, toy.plan.pitch, -1, CAP_TOP)
        fixed = (name for name in toy.pieces if name != key.cap and not name.endswith(" stem"))
        around = union(toy[name] ^ near for name in fixed)
        poses = [toy[key.cap].translate((0, 0, -travel(toy, key)))]
        for bearing, depth in product(range(0, 360, 45), (0.2, bought.LATEST_CLOSING)):
            poses.append(_leaning(toy[key.cap], key, bearing).translate((0, 0, -depth)))
        if place := next(filter(None, (overlap(pose, around) for pose in poses)), ""):
            yield f"The {key.cap} jams {place}."


def falling_out(toy: Model) -> Iterator[str]:
    """Pulled up, and to any side, a cap meets the core while it is still on its stem."""
    play, lift = toy.plan.cap_play, bought.STEM_HEIGHT / 2
    shifts = [(x, y, lift) for x in (-play, 0, play) for y in (-play, 0, play)]
    for name in toy.caps_and_crests:
        if not all(overlap(toy[name].translate(shift), toy["core"]) for shift in shifts):
            yield f"The {name} can be pulled out."
    pulled = toy["POWER button"].translate((toy.plan.power.side, 0, 0))
    if not overlap(pulled, toy["base"]):
        yield "The POWER button can be pulled out."


def weak_stops(toy: Model) -> Iterator[str]:
    """A fist on one edge puts its force on a single leg, and on the middle, on all of them."""
    for key in toy.plan.keys:
        name, cap, depth = key.cap, toy[key.cap], travel(toy, key)
        legs = cap.slice(depth + 0.1).decompose()
        # The legs stand free up to where the skirt joins them into a ring.
        layers = ((z, cap.slice(z)) for z in np.arange(depth + 0.1, CAP_TOP, 0.2))
        joined = next(z for z, layer in layers if layer.num_contour() > len(layer.decompose()))
        buckling = 0.0
        for leg in legs:
            if not (leg - toy.plan.board.outline).is_empty():
                yield f"A leg of the {name} misses the board."
            if leg.area() * _STRENGTH < FIST_NEWTONS:
                yield f"A fist would crush a leg of the {name}."
            left, near, right, far = leg.bounds()
            inertia = leg.area() * min(right - left, far - near) ** 2 / 12
            buckling += math.pi**2 * _STIFFNESS * inertia / (2 * (joined - depth)) ** 2
        if buckling < 2 * FIST_NEWTONS:
            yield f"A fist would buckle the legs of the {name}."


def too_small(toy: Model) -> Iterator[str]:
    for key in toy.plan.keys:
        face = toy[key.cap].slice(CAP_TOP - FACE + 0.1)
        if not (disk(LEAST_CAP / 2, key.at) - face).is_empty():
            yield f"The {key.cap} is under {LEAST_CAP} mm across."


def badly_lit(toy: Model, beam: float = bought.LED_VIEWING_ANGLE) -> Iterator[str]:
    """A spot is lit if it gets a quarter or more of the peak."""
    for key in toy.plan.keys:
        glow, cap = light.glow(toy, key, key, beam=beam), toy.pieces[key.cap]
        for what, solid in (("face", cap.solid), ("word", cap.marks[-1].hull())):
            share = (glow[light.covered(solid, key)] > glow.max() / 4).mean()
            if share < LEAST_LIT[what]:
                yield f"Only {share:.0%} of the {what} of the {key.cap} is lit."


def leaking_light(toy: Model) -> Iterator[str]:
    for key, lit in permutations(toy.plan.keys, 2):
        if math.dist(key.at, lit.at) < 1.5 * toy.plan.pitch and light.glow(toy, key, lit, 2).any():
            yield f"The light of the {lit.cap} reaches the {key.cap}."


def dead_power_button(toy: Model) -> Iterator[str]:
    """It rests clear of its switch, and can follow it all the way in."""
    button, port = toy["POWER button"], toy.plan.power
    hits = button.ray_cast((0, port.y, port.z), (2 * port.x, port.y, port.z))
    gap = abs(hits[0].position[0]) - abs(port.x) if hits else math.inf
    if not 0.1 < gap < 1:
        yield f"The POWER button rests {gap:.1f} mm from its switch."
        return
    pressed = button.translate((-port.side * (gap + bought.POWER_TRAVEL), 0, 0))
    for name in toy.pieces:
        if name not in ("POWER button", "SW9") and overlap(pressed, toy[name]):
            yield f"{name} stops the POWER button."


def _leaning(cap: Manifold, key: Key, bearing: float) -> Manifold:
    x, y, z = *key.at, bought.SWITCH_HEIGHT
    centered = cap.translate((-x, -y, -z)).rotate((0, 0, -bearing))
    return centered.rotate((bought.WOBBLE_DEGREES, 0, bearing)).translate((x, y, z))
