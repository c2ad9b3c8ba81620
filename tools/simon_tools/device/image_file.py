"""`simon image`: writes the UF2 to drag onto a new Pico."""

import os
from pathlib import Path

from simon_tools.common import facts, wiring_file
from simon_tools.common.errors import SimonError
from simon_tools.common.files import write_whole
from simon_tools.device.image import uf2
from simon_tools.device.image.build import Base, build_image, load_base
from simon_tools.device.image.micropython import CHIPS, MODELS, RP2350, UnreachableError
from simon_tools.own_games.folder import load_games
from simon_tools.voice.voice import load_voice


def official_bases(model: str | None = None) -> list[Base]:
    """For the model's chip, or else for each chip whose MicroPython can be had."""
    bases, missing = [], {}
    for chip in [MODELS[model]] if model else CHIPS:
        try:
            bases.append(load_base(model=chip.plain))
        except UnreachableError as error:
            missing[chip.boards] = error
    for boards, failure in missing.items():
        if not bases:
            raise failure
        print(f"The UF2 will NOT work on the {boards}. {failure}")
    return bases


def write_image(
    out: Path,
    micropython_uf2: Path | None = None,
    model: str | None = None,
    recordings: Path | None = None,
    games: Path | None = None,
) -> None:
    if micropython_uf2 and os.path.realpath(out) == os.path.realpath(micropython_uf2):
        raise SimonError(f"--out would overwrite {micropython_uf2}. Choose another name.")
    own = load_games(games, for_a_pico=True)
    bases = [load_base(micropython_uf2, model)] if micropython_uf2 else official_bases(model)
    voice = load_voice(recordings)
    images = [build_image(base, base.toy_files(own.files, voice)) for base in bases]
    write_whole(out, uf2.join(images))
    chip, info = bases[0].chip, bases[0].info
    boards = f"the {chip.boards}" if info.board == chip.plain else f"the board {info.board}"
    boards = "every Pico" if len(bases) == len(CHIPS) else boards
    print(f"Wrote {out}: Simon Station on MicroPython {info.version}, for {boards}.")
    if changes := wiring_file.changes(facts.wiring):
        print(f"Wiring: {changes}.")
    if bases[-1].chip == RP2350:
        print("On a Pico 2 or Pico 2 W it is untested.")
    print("Hold BOOTSEL, plug a new Pico in, and drag this file onto the drive that appears.")
    print("To update a toy, use `simon flash`, which keeps its games and voices.")
    own.raise_if_any_left_out()
