"""The two pads and their four colors.

Button and light number `4 * pad + color` belong together, and a set of them is a bit mask.
"""

NABOO, TRADE, BOTH = 0, 1, 2
GREEN, RED, YELLOW, BLUE = COLORS = (0, 1, 2, 3)
CLOCKWISE = (GREEN, RED, BLUE, YELLOW)
TONES_HZ = (415, 310, 252, 209)
TICK_HZ, TICK_MS = 1568, 30  # tells a player that a hold counts

_PAD_MASKS = (0x0F, 0xF0, 0xFF)


def other(pilot: int) -> int:
    return TRADE if pilot == NABOO else NABOO


def mask(pad: int, color: "int | None" = None) -> int:
    """One color of a pad, or all four."""
    return _PAD_MASKS[pad] if color is None else _PAD_MASKS[pad] & (0x11 << color)


def sweep_steps() -> "list[tuple[int, int]]":
    """Once around both pads: each light, with its tone."""
    return [(mask(pad, color), TONES_HZ[color]) for pad in (NABOO, TRADE) for color in CLOCKWISE]
