"""The dimensions that the parts share, and the places that they take from the board."""

import math
from dataclasses import dataclass

import numpy as np
from manifold3d import CrossSection

from simon_hardware import HardwareError
from simon_hardware.board import Board, Footprint
from simon_hardware.case import bought
from simon_hardware.facts import COLORS
from simon_hardware.solids import Point, grown, merged, rectangle

PILOTS = ("Naboo", "Trade Federation")

CLEARANCE = 0.3  # between two printed parts, on each side
CLEARANCES = (0.15, 0.5)  # the least and the most that the parts are designed for

WALL = 1.6
THIN_WALL = 1.2
ENGRAVING = 0.6

# Heights, from the board's top face.
CAP_TOP = 23.8
SHELL_TOP = 21.0
CORE_TOP = SHELL_TOP - WALL
SEAM = -4.2  # between the shell and the base
BOTTOM = -26.6

CAP_GAP = 3.15  # between neighbors
RIM = 7.5  # from the caps to the outside
PAD_RADIUS = 15.0
WAIST = 47.4
_WAIST_RADIUS = 9.0
BOSS_RADIUS = 2.9  # around a screw
SCREW_HEAD = -7.0


@dataclass(frozen=True)
class Key:
    pad: int  # 0 is Naboo
    color: str
    at: Point
    offset: Point  # from the middle of its pad
    lights: tuple[Point, ...]

    @property
    def cap(self) -> str:
        return f"{PILOTS[self.pad]} {self.color} cap"


class Port:
    """The mouth of something that is reached through a long side of the case."""

    def __init__(self, x: float, y: float, z: float, case: CrossSection) -> None:
        self.x, self.y, self.z = x, y, z
        self.side = 1 if x > 0 else -1
        self.bearing = 90 * self.side
        self.seen = self.side * y, z  # its place, from outside
        self.wall: float = (case ^ rectangle(500, 0.01, (0, y))).bounds()[2]  # from the middle

    def outline(self, width: float, height: float, radius: float = 0) -> CrossSection:
        return rectangle(width, height, self.seen, radius)


class Plan:
    def __init__(self, board: Board, clearance: float = CLEARANCE) -> None:
        least, most = CLEARANCES
        if not least <= clearance <= most:
            raise HardwareError(
                f"The clearance must be from {least} to {most} mm, not {clearance:g}."
            )
        self.board, self.clearance = board, clearance
        self.grip = (clearance - 0.2) / 2  # on each side of a hole that holds a bought part fast
        self.cap_play = clearance + 0.15  # its switch guides a cap, which must lean without rubbing
        self.underside = -board.thickness
        self.screws = [board[f"H{number}"].middle for number in range(1, 5)]
        self.wire_hole = board["H5"].middle

        stems = [self._stem(f"SW{number}") for number in range(1, 9)]
        middles = np.reshape(stems, (2, 4, 2)).mean(axis=1).round(4)
        self.pads: list[Point] = [(x, y) for x, y in middles.tolist()]
        self.keys = [self._key(index, at) for index, at in enumerate(stems)]
        self.pitch = math.dist(*stems[:2])
        self.cap_side = self.pitch - CAP_GAP

        self.half_width = (self.pitch + self.cap_side) / 2 + RIM
        self.half_length = self.pads[1][1] + self.half_width
        bridge = rectangle(WAIST, 2 * self.pads[1][1])
        sharp = merged([bridge, *(self.around_caps(RIM, pad) for pad in self.pads)])
        self.outline = grown(grown(sharp, _WAIST_RADIUS), -_WAIST_RADIUS).simplify(0.03)

        self.feet = [(x + side * 29.3, y * 1.33) for x, y in self.pads for side in (-1, 1)]
        # The board is held up under the caps nearest to each pilot.
        self.end_posts = [(x, y + math.copysign(29.2, y)) for x, y in self.pads]
        x, y = self.bay = self.pads[0][0], self.pads[0][1] - 1.7  # the middle of the cells
        self.door_screw = x, y + bought.HOLDER[1] / 2 + 5.0

        # A module's parts face down.
        self.pico_face = self.underside - bought.MODULE_RISE - bought.PICO[2]
        chip_face = self.underside - bought.MODULE_RISE - bought.DFPLAYER[2]
        reach = bought.PICO[0] / 2 + bought.USB_OVERHANG
        self.usb = self._port("U1", (20, 1), reach, self.pico_face - bought.USB_SOCKET[2] / 2)
        reach = bought.DFPLAYER[0] / 2 + bought.CARD_OVERHANG
        self.card = self._port("U2", (1, 8), reach, chip_face - bought.CARD_SOCKET[2] / 2)

        x, y = board["U1"].middle
        along = bought.PICO[0] / 2 - bought.BOOTSEL_FROM_USB_END
        across = math.copysign(bought.BOOTSEL_TOWARD_PIN_1, board["U1"].pad(1)[1] - y)
        self.bootsel = x + self.usb.side * along, y + across

        left, near, right, far = self._beneath("SW9").body.bounds()
        stem_tip = max(left, right, key=abs), (near + far) / 2
        self.power = Port(*stem_tip, self.underside - bought.POWER_STEM_RISE, self.outline)

    def around_caps(self, margin: float, at: Point = (0, 0)) -> CrossSection:
        """The outline of a pad's four caps together, grown by a margin."""
        side = self.pitch + self.cap_side + 2 * margin
        return rectangle(side, side, at, PAD_RADIUS - RIM + margin)

    def _stem(self, reference: str) -> Point:
        switch = self.board[reference]
        at = max(switch.pads, key=lambda pad: pad.drill).at
        across, along = abs(np.subtract(switch.pad(1), at))
        if across > along:  # the cap's socket would lie across the stem
            raise HardwareError(f"The case needs {reference} upright, not turned sideways.")
        return at

    def _key(self, index: int, at: Point) -> Key:
        leds = (part.middle for part in self.board.parts.values() if ":LED_" in part.name)
        lights = tuple(led for led in leds if math.dist(led, at) < bought.SWITCH_SIDE)
        x, y = self.pads[index // 4]
        return Key(index // 4, COLORS[index % 4], at, (at[0] - x, at[1] - y), lights)

    def _port(self, reference: str, toward: tuple[int, int], reach: float, z: float) -> Port:
        """`toward` is two pins of a module's row: the second is nearer to the port."""
        module = self._beneath(reference)
        (x0, y0), (x1, y1) = map(module.pad, toward)
        x, y = module.middle
        if abs(y1 - y0) > 0.01 or (x1 - x0) * x < 0:
            raise HardwareError(f"The case needs {reference} to face the nearer long edge.")
        return Port(x + math.copysign(reach, x1 - x0), y, z, self.outline)

    def _beneath(self, reference: str) -> Footprint:
        if not self.board[reference].is_underside:
            raise HardwareError(f"The case needs {reference} on the board's underside.")
        return self.board[reference]
