"""Draws a stage of a build as SVG. Points are complex numbers, in hole pitches."""

from collections.abc import Iterator

from simon_hardware import facts
from simon_hardware.breadboard.build import RAILS, ROWS, Board, Build, Item, Module

_SCALE = 20
_INKS = {
    "green": "#1a9c48",
    "red": "#dd2c2c",
    "yellow": "#e6b400",
    "blue": "#2563d9",
    "black": "#222222",
    "orange": "#f07818",
    "purple": "#8e3fc0",
    "teal": "#0d9aa5",
    "brown": "#8a5a2b",
    "gray": "#8a8a8a",
    "white": "#ffffff",
}
_BODIES = {"resistor": "#dcb982", "capacitor": "#8fc1ea", "fuse": "#f2c94c"}
_LEAD, _FAINT = "#8a8a8a", "#6b6b6b"


def svg(build: Build, stage: str) -> str:
    """What the stage adds, in full color, over the fainter wires of the stages before it."""
    built = build.until(stage)
    items = sorted(built.items, key=lambda item: item.kind in ("wire", "speaker"))
    holes = (hole for item in items if item.stage == stage for hole in item.holes)
    boards = dict.fromkeys((*(m.board for m in build.modules), *(hole.board for hole in holes)))
    left, top, right, bottom = (edge * _SCALE for edge in build.views[stage])
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{right - left}" height="{bottom - top}"'
        f' viewBox="{left} {top} {right - left} {bottom - top}" font-family="sans-serif"'
        ' text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">',
        _box(-99 - 99j, 99 + 99j, "white"),
        *(line for board in boards for line in _board(board)),
        *(line for module in built.modules for line in _module(module)),
        '<g opacity="0.16">',
        *(line for item in items if item.stage != stage for line in _earlier(item)),
        "</g>",
        *(line for item in items if item.stage == stage for line in _item(item)),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def _xy(point: complex) -> str:
    return f"{point.real * _SCALE:.0f} {point.imag * _SCALE:.0f}"


def _line(start: complex, end: complex, color: str, width: float, style: str = "") -> str:
    return _path(f"M{_xy(start)}L{_xy(end)}", color, width, style)


def _path(path: str, color: str, width: float, style: str = "") -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width * _SCALE:g}"{style}/>'
    )


def _dot(center: complex, radius: float, color: str) -> str:
    return _line(center, center, color, 2 * radius)


def _box(one: complex, other: complex, color: str) -> str:
    x, y = _xy(complex(min(one.real, other.real), min(one.imag, other.imag))).split()
    width, height = _xy(other - one).replace("-", "").split()
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="5" fill="{color}"/>'


def _text(words: str, at: complex, size: float, color: str = "#111", turn: float = 0) -> str:
    return (
        f'<text transform="translate({_xy(at)}) rotate({turn:.0f})" y="{size * _SCALE * 0.35:.0f}"'
        f' font-size="{size * _SCALE:g}" fill="{color}">{words}</text>'
    )


def _board(board: Board) -> Iterator[str]:
    at, columns = board.at, board.columns
    if board.kind == "plugs":
        yield _text(board.title, at(19, 13.5), 1.4)
        return
    if board.kind == "screws":
        yield _box(at(0.2, -6.8), at(columns + 0.8, 6.8), "#5ccb96")
        yield _box(at(0.2, -4.2), at(columns + 0.8, 4.2), "#222222")
        return
    has_rails = columns <= 30
    edge = 9.6 if has_rails else 7.3
    yield _box(at(-0.8, -edge), at(columns + 1.8, edge), "#efece4")
    yield _box(at(-0.8, -0.4), at(columns + 1.8, 0.4), "#dcd8cc")
    for row, y in ROWS.items():
        if row not in RAILS or has_rails:
            holes = f' stroke-dasharray="0 {_SCALE}"'
            yield _line(at(1, y), at(columns + 0.1, y), "#aaa59a", 0.36, holes)
            for column in (-0.2, columns + 1.2):
                yield _text("−" if row in RAILS else row, at(column, y), 0.65, _FAINT)
    for column in (1, *range(5, columns + 1, 5)):
        for y in (-6.6, 6.6):
            yield _text(str(column), at(column, y), 0.65, _FAINT)
    if has_rails:
        yield from (_line(at(1, y), at(columns, y), _INKS["blue"], 0.1) for y in (-8.9, 8.9))
        yield _text(board.title, at(15.5, 10.8), 1.1)


def _module(module: Module) -> Iterator[str]:
    first, last = module.hole(1).place, module.hole(len(module.pins) // 2 + 1).place
    is_pico, is_chip = module.symbol == "Pico", module.rows == "ef"
    yield _box(first - 0.5 + 0.55j, last + 0.5 - 0.55j, "#17703f" if is_pico else "#26303d")
    if is_chip:
        yield _dot(first.real - 0.5, 0.6, "#dcd8cc")
        yield _text("notch", first.real - 2.1, 0.7)
    else:
        opening, words = (first.real - 0.4, "USB") if is_pico else (last.real + 0.4, "card")
        yield _box(opening - 1.3 - 0.8j, opening + 1.3 + 0.8j, "#c4c8cc")
        yield _text(words, opening, 0.7)
    yield _text(module.name, (first + last) / 2, 0.8, "white")
    for number, name in enumerate(module.pins, 1):
        pin = module.hole(number).place
        yield _dot(pin, 0.44, "#ecd27a")
        if not is_chip:  # whose pins' numbers would be taken for the columns'
            yield _text(str(number), pin, 0.52)
            yield _text(name, complex(pin.real, pin.imag * 0.53), 0.52, "white", -90)
        if module.board.kind == "screws":
            yield _dot(module.tap(number).place, 0.42, "#e4e6e8")


def _earlier(item: Item) -> Iterator[str]:
    """A board that is out of the picture leaves only stubs of its wires."""
    shown = [hole.place for hole in item.holes if not hole.board.title]
    if len(shown) == len(item.holes):
        yield from _item(item)
    elif shown:
        yield _line(shown[0], shown[0] + 0.5j * shown[0].imag, _INKS[item.value], 0.36)


def _wire(start: complex, end: complex, way: str, color: str) -> Iterator[str]:
    yield _path(f"M{_xy(start)}{way} {_xy(end)}", "#555555" if color == "white" else "white", 0.44)
    yield _path(f"M{_xy(start)}{way} {_xy(end)}", _INKS[color], 0.28)
    yield from (_dot(point, 0.3, _INKS[color]) for point in (start, end))


def _square(end: complex, *lanes: float) -> str:
    runs = (f"{'VH'[turn % 2]}{lane * _SCALE:.0f}" for turn, lane in enumerate((*lanes, end.real)))
    return "".join(runs) + "L"


def _curve(item: Item, start: complex, end: complex) -> str:
    """Wires leave away from the Pico, and keep clear of the parts."""
    outward = 1j if start.imag > 0 else -1j
    sag = outward * (1 + abs(end - start) / 7)
    bends: tuple[complex, complex]
    if item.holes[0].board.kind == "plugs":
        bends = -0.45j * (start - end).imag, 0.7j * (start - end).imag
    elif item.holes[0].board != item.holes[1].board:
        bends = (3 if item.holes[1].row in RAILS else 5) * outward, -9 * outward
    elif {hole.row for hole in item.holes} == set(RAILS):
        bends = (2.5, 2.5) if start.real > 15 else (-2.5, -2.5)
    elif abs(end - start) < 8.5:
        bends = 0, 0
    elif start.imag * end.imag < 0:
        bends = (sag * 1.1, 26 - 19j) if item.stage == "sound" else (sag * 1.5, sag - 12)
    else:
        bends = (sag * 0.7, sag * 0.7 - 8) if item.holes[1].row == "b" else (sag, sag)
    return f"C{_xy(start + bends[0])} {_xy(end + bends[1])}"


def _item(item: Item) -> Iterator[str]:
    start, end = item.holes[0].place, item.holes[-1].place
    middle, along = (start + end) / 2, (end - start) / abs(end - start)
    match item.kind:
        case "wire":
            way = _square(end, *item.lanes) if item.lanes else _curve(item, start, end)
            yield from _wire(start, end, way, item.value)
        case "button":
            for corner in (start, end):
                yield _line(corner, corner - 2j * (corner - middle).imag, _LEAD, 0.34)
            yield _box(middle - 1.25 - 1.2j, middle + 1.25 + 1.2j, "#333333")
            yield _dot(middle, 0.85, _INKS[item.value])
        case "led":
            yield _line(start, end, _LEAD, 0.22)
            yield _dot(middle, 0.85, _INKS[item.value])
            yield _text("+", start - 0.3 * along + 0.5, 0.9)
        case "resistor" | "capacitor" | "fuse":
            yield _line(start, end, _LEAD, 0.22)
            yield from (_dot(point, 0.26, "#444444") for point in (start, end))
            yield _line(middle - along * 0.5, middle + along * 0.5, _BODIES[item.kind], 0.9)
            yield _text("fuse" if item.kind == "fuse" else item.value, middle, 0.7)
        case "amplifier":
            yield from _amplifier(item, middle)
        case "speaker":
            yield from _speaker(item, start - 3 + 17j)
        case "switch" | "lamp":
            yield from _arcade_button(item, middle, item.holes[0].board.direction * 1j)


def _amplifier(item: Item, middle: complex) -> Iterator[str]:
    """It lies over the far half of the breadboard, with its speaker beyond."""
    yield _box(middle - 3 + 1.1j, middle + 3 - 8.3j, "#1d4f91")
    yield _box(middle - 1.5 - 5.6j, middle + 1.5 - 8.2j, "#2fa05a")
    yield _text(item.value, middle - 4.2j, 0.8, "white")
    for hole, name in zip(item.holes, facts.AMPLIFIER_MODULE, strict=True):
        yield _dot(hole.place, 0.4, "#ecd27a")
        yield _text(name, hole.place - 1.5j, 0.6, "white", -90)
    speaker = middle - 17j
    for side in (-0.7, 0.7):
        yield from _wire(middle + side - 7j, speaker + side + 3j, "L", "gray")
    for radius, ink in ((3.4, "#444444"), (2.9, "#777777"), (1.1, "#444444")):
        yield _dot(speaker, radius, ink)
    yield _text("8 Ω speaker", speaker - 6.5, 0.9)


def _speaker(item: Item, socket: complex) -> Iterator[str]:
    """Adafruit's STEMMA speaker, with its socket upward."""
    yield _box(socket - 6 - 1j, socket + 6 + 13.5j, "#222222")
    for width, ink in ((8, "#dddddd"), (6, "#666666")):
        yield _line(socket - 1.9 + 7j, socket + 1.9 + 7j, ink, width)
    yield _dot(socket - 3.2 + 0.4j, 0.7, "#c4c8cc")
    yield _text("volume screw →", socket - 10.5 + 0.4j, 0.9)
    for hole, color, x in zip(item.holes, ("white", "red", "black"), (1, 0, -1), strict=True):
        yield from _wire(hole.place, socket + x, _square(socket + x, 15 + x), color)
    yield _box(socket - 1.6 - 1.6j, socket + 1.6 + 1j, "#f4f1e6")


def _arcade_button(item: Item, plug: complex, away: complex) -> Iterator[str]:
    """From below, with a lead from two of its four tabs to a plug."""
    middle, is_lamp = plug + 12.5 * away, item.kind == "lamp"
    yield _dot(middle, 3.9, _INKS[item.value])
    yield _dot(middle, 3.3, "#f1f1f1")
    yield _box(middle - 1.4 - 1.1j, middle + 1.4 + 1.1j, "#b9bcc2")
    for hole, sign in zip(item.holes, "+−", strict=True):
        side = 2 * (hole.place - plug)
        for tab in (middle + 0.7 * side, middle + 2.4 * side):
            yield _line(tab - 0.5j, tab + 0.5j, "#8a6d1f", 0.3)
        yield _text(sign, middle + 2.1 * side + 1.4 * away, 1.2)
        tab = middle + (2.4 if is_lamp else 0.7) * side
        yield _line(hole.place, tab - 2.5 * away, "#555555", 0.24)
        yield _line(tab - 2.5 * away, tab, "#d2b04c", 0.7)
    yield _box(plug - 1.3, plug + 1.3 + 2.2 * away, "#ded8c2")
