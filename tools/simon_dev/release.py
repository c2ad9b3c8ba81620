"""`make release`: the files with which a builder needs no Python."""

import argparse
import shutil
import tempfile
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from simon_tools.common.files import write_whole
from simon_tools.device.image import uf2
from simon_tools.device.image.build import build_image
from simon_tools.device.image.micropython import CHIPS, MODELS
from simon_tools.device.image_file import official_bases
from simon_tools.rules.page import write_rules
from simon_tools.sorry.printing.pdf import write_board
from simon_tools.voice.card import write_card

_ARCADE_LID = Path(__file__).parents[2] / "hardware" / "arcade-lid.pdf"


def build_release(out: Path, model: str | None = None) -> None:
    bases = official_bases(model)  # may fail: so first
    only = "" if len(bases) == len(CHIPS) else f" only for {bases[0].chip.boards}"
    name = f"simon-station{only}.uf2".lower().replace(" ", "-")
    write_whole(out / name, uf2.join([build_image(base) for base in bases]))
    with tempfile.TemporaryDirectory() as card, redirect_stdout(StringIO()):
        write_card(Path(card))  # its advice would be about the temporary folder
        shutil.make_archive(str(out / "simon-station-card"), "zip", card)
    write_rules(out / "simon-station-rules.pdf")
    write_board(out / "simon-sorry-board.pdf")
    write_board(out / "simon-sorry-board-low-ink.pdf", low_ink=True)
    write_whole(out / "simon-station-arcade-lid.pdf", _ARCADE_LID.read_bytes())
    print(f"The release is in {out}: {', '.join(sorted(path.name for path in out.iterdir()))}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m simon_dev.release", description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("dist"), metavar="DIR")
    parser.add_argument("--model", choices=MODELS, help="only for its chip (default: every Pico)")
    build_release(**vars(parser.parse_args()))
