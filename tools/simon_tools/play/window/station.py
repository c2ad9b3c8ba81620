"""The station on the screen. A unit is the side of one pad."""

from collections.abc import Mapping

import numpy as np

from simon_tools.common.palette import RGB, WHITE, Point, Rgb, mix, polar
from simon_tools.play.captions import Captions
from simon_tools.play.seating import SEATS, Seat
from simon_tools.play.window.lettering import keycap, text
from simon_tools.play.window.paint import BRIGHT, DARK, Field, Painting, painted, ramp
from simon_tools.play.window.stage import Stage

Legends = Mapping[int, tuple[str, str]]  # by button: its key, and its controller's button or ""

_PAD_OFFSET = 0.68  # from the middle of the station to the middle of a pad
_BUTTON_OFFSET = 0.225  # from the middle of a pad to the middle of a button, each way
_BUTTON_SIDE = 0.41
SIZE = 2 * _PAD_OFFSET + 1, 1.0

_PAD_ROUNDING = 0.21
_TRAVEL = 0.008  # of a pressed button
_BOSS_RADIUS = 0.088
_SPEAKER_RADIUS = 0.125
_HALO_REACH = 0.24
_BLACK: Rgb = (4, 5, 16)
_STEEL, _DEEP_STEEL = (104, 116, 168), (36, 42, 82)
_VOICE: Rgb = (110, 215, 255)
_TRIMS: tuple[Rgb, Rgb] = (255, 216, 120), (150, 220, 255)


def button_center(seat: Seat) -> Point:
    right, down = _toward(seat)
    return (2 * seat.pad - 1) * _PAD_OFFSET + right * _BUTTON_OFFSET, down * _BUTTON_OFFSET


def button_at(point: Point) -> int | None:
    for seat in SEATS:
        x, y = button_center(seat)
        if max(abs(point[0] - x), abs(point[1] - y)) <= _BUTTON_OFFSET:
            return seat.button
    return None


def draw_station(stage: Stage, captions: Captions, legends: Legends, is_small: bool) -> None:
    """A small station shows no answers, and its keycaps are larger for its size."""

    def draw_button(seat: Seat, is_lit: bool) -> None:
        (x, y), is_down = button_center(seat), seat.button in captions.held
        shows = is_lit == (captions.lights >> seat.button & 1)
        button = stage.within((x, y + is_down * _TRAVEL), opacity=shows)
        button.put(_button(seat, is_lit))
        right, down = _toward(seat)
        key, controller = legends[seat.button]
        if is_small:
            button.put(_emblem(seat.color, is_lit), (-0.03 * right, -0.03 * down))
            button.put(keycap(key, 0.135, is_down), (0.1 * right, 0.1 * down))
            return
        name, ink = captions.answers.get(seat.button, ""), DARK if is_lit else BRIGHT
        button.put(_emblem(seat.color, is_lit), (0, -0.075 - 0.01 * down if name else 0))
        top = 0.005 - 0.01 * down
        for words in (
            text(name, 0.037, ink, bold=True, room=(0.32, 0.11)),
            text(captions.players.get(seat.button, ""), 0.03, ink),
        ):
            button.put(words, (0, top), "midtop")
            top += words(stage.unit).height / stage.unit
        button.put(keycap(key, 0.07, is_down), (0.128 * right, 0.128 * down))
        if controller:
            button.put(keycap(controller, 0.07, is_down, True), (-0.145 * right, 0.145 * down))

    pads = (-_PAD_OFFSET, 0), (_PAD_OFFSET, 0)
    stage.put(_hull())
    if captions.is_speaking:
        stage.put(_speaking())
    if captions.turn is not None:
        stage.put(_rim(), pads[captions.turn])
    for seat in SEATS:
        draw_button(seat, is_lit=False)
    for seat in SEATS:
        is_lit = captions.lights >> seat.button & 1
        stage.within(button_center(seat), opacity=is_lit).put(_halo(seat.color))
    for seat in SEATS:
        draw_button(seat, is_lit=True)
    for pad, center in enumerate(pads):
        stage.put(_boss(pad, not captions.score), center)
        stage.put(text(str(captions.score.get(pad, "")), 0.092, bold=True), center)


def _toward(seat: Seat) -> Point:
    """The direction of the button from the middle of its pad."""
    return 2 * seat.column - 1, 2 * seat.row - 1


@painted(SIZE[0] + 0.2, SIZE[1] + 0.2)
def _hull(art: Painting) -> None:
    art.x = np.abs(art.x)  # the halves are alike
    pads = art.box((1, 1), _PAD_ROUNDING, (_PAD_OFFSET, 0))
    bridge = _joined(pads, art.box((1, 0.44), 0), 0.14)
    art.glow(bridge, _BLACK, 0.1, 0.8)
    art.fill(bridge, _DEEP_STEEL)
    art.fill(bridge, _STEEL, ramp(art.y, 0.45, -0.6))
    art.bevel(bridge, 0.016, 0.75, 0.8)
    art.fill(pads + 0.032, _BLACK)
    art.bevel(pads + 0.024, -0.012, 0.5, 0.7)
    for height in (-0.178, 0.178):
        art.fill(art.box((0.13, 0.011), 0.0055, (0, height)), _BLACK, 0.7)
    well = art.disk(_SPEAKER_RADIUS)
    art.fill(well, _BLACK)
    art.bevel(well - 0.01, -0.014, 0.6, 0.7)
    art.fill(_grille(art), _DEEP_STEEL)


@painted(0.46, 0.46)
def _speaking(art: Painting) -> None:
    art.glow(art.disk(0.02), _VOICE, 0.21, 0.55)
    art.fill(_grille(art), mix(_VOICE, WHITE, 0.5))


@painted(1.1, 1.1)
def _rim(art: Painting) -> None:
    """Around the pad whose turn it is. It is white, so that nobody takes it for a signal."""
    line = abs(art.box((1, 1), _PAD_ROUNDING) + 0.014) - 0.007
    art.glow(line, WHITE, 0.055, 0.55)
    art.fill(line, WHITE)


@painted(0.2, 0.2)
def _boss(art: Painting, pad: int, has_crest: bool) -> None:
    """The middle of a pad. Without its crest it has room for a score."""
    shape, trim = art.disk(_BOSS_RADIUS), _TRIMS[pad]
    art.fill(shape, (18, 22, 52))
    art.fill(abs(shape + 0.005) - 0.005, trim)
    if has_crest and pad:
        hexagon = art.polygon([polar(60 * corner, 0.048) for corner in range(6)])
        art.fill(abs(hexagon) - 0.005, trim)
        art.fill(art.disk(0.017), trim)
    elif has_crest:
        rays = [polar(45 * corner, 0.019 if corner % 2 else 0.06) for corner in range(8)]
        art.fill(art.polygon(rays), trim)


@painted(_BUTTON_SIDE + 0.01, _BUTTON_SIDE + 0.01)
def _button(art: Painting, seat: Seat, is_lit: bool) -> None:
    shape, ink = _button_shape(art, seat), RGB[seat.color]
    middle = ramp(art.disk(0), 0.3, 0)
    if is_lit:
        art.fill(shape, _vivid(ink))
        art.fill(shape, WHITE, 0.75 * middle**1.9)
    else:
        # Yellow darkens toward brown, since toward black it turns olive.
        shadow = (ink[0] // 8, ink[1] // 22, ink[2] // 8)
        art.fill(shape, mix(ink, shadow, 0.72))
        art.fill(shape, ink, 0.24 * middle)
    art.fill(shape + 0.012, WHITE, 0.13 * ramp(art.y, 0.02, -0.2) ** 2)
    art.bevel(shape, 0.022, 0.7 if is_lit else 0.33, 0.3 if is_lit else 0.6)


@painted(0.24, 0.24)
def _emblem(art: Painting, color: int, is_lit: bool) -> None:
    shape, ink = art.emblem(color, 0.07) - 0.006, RGB[color]
    if is_lit:
        art.fill(shape - 0.007, mix(ink, _BLACK, 0.15))
    else:
        art.glow(shape, _BLACK, 0.025, 0.35)
    art.fill(shape, WHITE if is_lit else mix(ink, WHITE, 0.08))


@painted(_BUTTON_SIDE + 2 * _HALO_REACH, _BUTTON_SIDE + 2 * _HALO_REACH)
def _halo(art: Painting, color: int) -> None:
    art.glow(art.box((_BUTTON_SIDE, _BUTTON_SIDE), 0.13), _vivid(RGB[color]), _HALO_REACH, 0.72)


def _button_shape(art: Painting, seat: Seat) -> Field:
    right, down = _toward(seat)
    middle = -right * _BUTTON_OFFSET, -down * _BUTTON_OFFSET
    side = 2 * _BUTTON_OFFSET + _BUTTON_SIDE
    outline = art.box((side, side), _PAD_ROUNDING - (1 - side) / 2, middle)
    shape = np.maximum(art.box((_BUTTON_SIDE, _BUTTON_SIDE), 0.035), outline)
    return -_joined(-shape, art.disk(_BOSS_RADIUS + 0.026, middle), 0.03)


def _grille(art: Painting) -> Field:
    """The speaker's grille: bars in the outline of a waveform."""
    bars = [
        art.box((0.014, height), 0.007, (0.027 * step, 0))
        for step, height in enumerate((0.035, 0.1, 0.065, 0.16, 0.065, 0.1, 0.035), start=-3)
    ]
    grille: Field = np.minimum.reduce(bars)
    return grille


def _joined(one: Field, other: Field, fillet: float) -> Field:
    blend = np.maximum(fillet - np.abs(one - other), 0)
    union: Field = np.minimum(one, other) - blend**2 / (4 * fillet)
    return union


def _vivid(ink: Rgb) -> Rgb:
    red, green, blue = (round(255 * (value / max(ink)) ** 1.25) for value in ink)
    return red, green, blue
