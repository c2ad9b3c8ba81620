"""Pictures of the bare board, made from the very files that the board maker gets."""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from simon_hardware.programs import run

_DPI = 800
_LAMINATE, _COPPER, _TIN, _INK = "#0e4429", "#1a6b40", "#d4d0c4", "#ffffff"


def render(gerbers: dict[str, str], side: str, picture: Path) -> None:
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
    image = (ImageOps.mirror(image) if side == "B" else image).reduce(2)
    image.quantize(64, Image.Quantize.MAXCOVERAGE).save(picture, optimize=True)
