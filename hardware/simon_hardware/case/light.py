"""How much of its LEDs' light falls on each spot of a cap's face, by straight rays.

Whatever a ray meets stops it: what the plastic scatters and the board reflects is not counted.
"""

import math
from collections.abc import Callable

import numpy as np
from manifold3d import Manifold

from simon_hardware.case import bought
from simon_hardware.case.parts import caps
from simon_hardware.case.plan import CAP_TOP, Key
from simon_hardware.case.toy import Model
from simon_hardware.solids import box, union

SPAN, STEP = 30.0, 0.6  # of the square of spots that is looked at, around the switch
_UNDER_FACE = CAP_TOP - caps.FACE - caps.FILLET - 0.01


def glow(
    toy: Model, key: Key, lit: Key, step: float = STEP, beam: float = bought.LED_VIEWING_ANGLE
) -> np.ndarray:
    """The illuminance on `key`'s cap from the LEDs of `lit`, if they have unit intensity."""
    xs, ys = np.transpose([key.at, lit.at])
    near = box((min(xs) - SPAN, max(xs) + SPAN), (min(ys) - SPAN, max(ys) + SPAN), (0, CAP_TOP))
    # Another cap's legs and skirt are translucent, so they are not trusted to stop a leak.
    names = [name for name in toy.pieces if not name.endswith(" cap") or key is lit]
    opaque = union(toy[name] ^ near for name in names)
    # An LED's intensity is taken as the power of a cosine that halves at its data sheet's angle.
    power = math.log(0.5) / math.log(math.cos(math.radians(beam / 2)))
    leds = [(*at, bought.HEIGHTS["LED_0805"] + 0.01) for at in lit.lights]

    def illuminance(x: float, y: float) -> float:
        spot = (x, y, _UNDER_FACE)
        seen = (led for led in leds if not opaque.ray_cast(led, spot))
        rays = ((math.dist(led, spot), _UNDER_FACE - led[2]) for led in seen)
        return float(sum((rise / length) ** (power + 1) / length**2 for length, rise in rays))

    return np.where(covered(toy[key.cap], key, step), _grid(illuminance, key, step), 0)


def covered(solid: Manifold, key: Key, step: float = STEP) -> np.ndarray:
    """Which spots of the cap's face the solid lies on."""
    high, low = CAP_TOP + 2, CAP_TOP - caps.FACE
    return _grid(lambda x, y: bool(solid.ray_cast((x, y, high), (x, y, low))), key, step)


def _grid(measure: Callable[[float, float], float], key: Key, step: float) -> np.ndarray:
    """With a row for each y."""
    offsets = np.arange((step - SPAN) / 2, SPAN / 2, step)
    return np.array([[measure(key.at[0] + x, key.at[1] + y) for x in offsets] for y in offsets])
