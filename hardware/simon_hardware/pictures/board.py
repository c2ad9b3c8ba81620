"""Pictures of the board from its Gerbers, with the parts that the assembler fits drawn on."""

import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from simon_hardware.board import Board
from simon_hardware.programs import run

_DPI = 800
_LAMINATE, _COPPER, _TIN, _INK = "#0e4429", "#1a6b40", "#d4d0c4", "#ffffff"
_BODY, _PIN_1 = "#1c1c1c", "#ff00c8"
_LEDS = {"green": "#008a3c", "red": "#c81e1e", "yellow": "#a88400", "blue": "#1e50dc"}


def render(gerbers: dict[str, str], board: Board, side: str, picture: Path) -> None:
    """`side` is F or B. The back is shown as it is seen when the board is turned left to right."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in gerbers.items():
            (folder / file).write_text(text)

        def layer(suffix: str) -> Image.Image:
            """White where the layer draws. The outline, in black, gives all the same frame."""
            png = folder / "layer.png"
            files = (*folder.glob(f"*-{suffix}.*"), *folder.glob("*-Edge_Cuts.*"))
            colors = ("--background=#000000", "--foreground=#FFFFFFFF", "--foreground=#000000FF")
            run("gerbv", "-xpng", f"-D{_DPI}", "-B2", *colors, "-o", png, *files)
            with Image.open(png) as image:
                return image.convert("L")

        shape = layer("Edge_Cuts")
        ImageDraw.floodfill(shape, (shape.width // 2, shape.height // 2), 255)
        image = Image.new("RGB", shape.size, _LAMINATE)
        for suffix, color in (("Cu", _COPPER), ("Mask", _TIN), ("SilkS", _INK)):
            image.paste(color, mask=layer(f"{side}_{suffix}"))
        for holes in ("PTH", "NPTH"):
            image.paste("black", mask=layer(holes))
    image.paste("white", mask=ImageOps.invert(shape))
    if side == "F":
        _draw_parts(image, board, shape.getbbox())
    image = (ImageOps.mirror(image) if side == "B" else image).reduce(2)
    image.quantize(64, Image.Quantize.MAXCOVERAGE).save(picture, optimize=True)


def _draw_parts(image: Image.Image, board: Board, frame: tuple[int, ...] | None) -> None:
    """Each part's body and name, and a dot on pin 1 or the cathode if it goes one way only."""
    origin = np.reshape(np.array(frame), (2, 2)).mean(axis=0)
    scale = np.array([1, -1]) * _DPI / 25.4
    draw, font = ImageDraw.Draw(image), ImageFont.truetype("DejaVuSans-Bold.ttf", 21)
    for reference, part in board.parts.items():
        if not part.is_surface_mount:
            continue
        low, high = np.sort(origin + scale * np.reshape(part.body.bounds(), (2, 2)), axis=0)
        draw.rectangle((*low, *high), _LEDS.get(part.value, _BODY))
        label = Image.new("L", (90, 90))
        ImageDraw.Draw(label).text((45, 45), reference, 255, font, "mm")
        width, height = high - low
        x, y = ((low + high) / 2 - 45).round().astype(int)
        image.paste(_INK, (x, y), label.rotate(90 * int(height > width)))
        if reference[0] in "DQU":
            along = np.array([np.cos(np.radians(part.turn)), np.sin(np.radians(part.turn))])
            outward = along * np.sign(along @ np.subtract(part.pad(1), part.at))
            dot = origin + scale * (part.pad(1) + outward / 2)
            draw.ellipse((*(dot - 11), *(dot + 11)), _PIN_1, _INK, 2)
