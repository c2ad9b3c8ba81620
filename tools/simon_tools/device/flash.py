"""`simon flash`: puts the firmware on a Pico, and keeps the owner's records, games and recordings.

Whatever it takes off the Pico is first backed up on this computer. Then come the firmware, the
games and the built-in voice, each on its own, so that no game or recording can keep the firmware
from being whole. Wherever the cable is pulled, the next run finishes the work.
"""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simon_tools.common import backups, facts, wiring_file
from simon_tools.common.errors import SimonError
from simon_tools.common.mpy import compile_module
from simon_tools.common.text import first_few
from simon_tools.device import bootsel, discovery, questions, toy_wiring
from simon_tools.device.discovery import USE_BOOTSEL
from simon_tools.device.image import filesystem, space
from simon_tools.device.link import Link, LinkLostError
from simon_tools.device.pico_files import MAIN, SAVED_FILE, STAGING, VOICE, PicoFiles, is_within
from simon_tools.device.plan import Plan
from simon_tools.device.toy_recordings import ToyRecordings
from simon_tools.own_games.folder import load_games
from simon_tools.own_games.scripts import FOLDER as GAMES
from simon_tools.voice import voice_bin
from simon_tools.voice.voice import Voice, load_voice

_INLINE = 512  # littlefs may keep a file this small in its folder, where it frees no block
_OLD_BACKUP = re.compile(r"replaced-(games|\d+)")  # releases 1.0 and 1.1 kept them on the Pico


def flash(
    port: str | None,
    games: Path | None,
    recordings: Path | None,
    toy_voice: bool,
    standard_wiring: bool,
    **choices: Any,
) -> None:
    """With `toy_voice` the toy's recordings go, also those of the given games' lines."""
    own, options = load_games(games, for_a_pico=True), bootsel.Options(**choices)
    found = discovery.find(port)
    filesystem.firmware_files()  # now, so that a file that will not compile leaves the Pico alone
    voice = load_voice(recordings)
    with bootsel.connect_mounted(found, options) as link:
        pico = PicoFiles(link)
        files = {**own.files, **_firmware_for(link, standard_wiring)}
        on_toy = ToyRecordings(pico, are_kept=not toy_voice)
        unwanted = [*own.unrecorded] * toy_voice + [VOICE] * (not on_toy.periods)
        plan = Plan(pico, files, unwanted)
        if plan.replaces_a_program and not options.yes:
            print(f"This Pico holds another program: {first_few(plan.back_up)}.")
            question = "Replace it? Those files are first saved on this computer."
            if not questions.confirm(question, "Add --yes to replace it."):
                raise SimonError("Nothing was changed.")
        try:
            _update(pico, files, plan, voice, on_toy)
        except LinkLostError as error:
            raise SimonError(
                f"The update was cut off; running it again finishes it. {error}"
            ) from error
    if isinstance(found, str) and "Pico W with" in link.board:
        print(
            "A Pico W's own MicroPython leaves too little room for the full voice. To get it, and "
            f"keep every file, {USE_BOOTSEL}."
        )
    print("Done. The toy is starting.")
    own.raise_if_any_left_out()


def _firmware_for(link: Link, standard_wiring: bool) -> dict[str, bytes]:
    files, path = filesystem.firmware_files(link.is_risc_v), f"{filesystem.WIRING}.mpy"
    if files[path][1] != link.mpy_version:
        raise SimonError(
            f"This Pico's MicroPython cannot load the firmware. To replace it, {USE_BOOTSEL}."
        )
    wiring = toy_wiring.choose(toy_wiring.read_and_unlatch(link), standard_wiring)
    if wiring != facts.wiring:
        files[path] = compile_module(wiring_file.as_source(wiring), f"/{path}")
    return files


def _update(
    pico: PicoFiles, files: Mapping[str, bytes], plan: Plan, voice: Voice, on_toy: ToyRecordings
) -> None:
    pico.delete(STAGING)  # left by an update that was cut off
    pico.delete_empty_packages()
    for folder in sorted(filter(_OLD_BACKUP.fullmatch, pico.folders)):
        _back_up(pico, pico.within(folder))
        pico.delete(folder)
    games = {path: data for path, data in plan.send.items() if is_within(path, GAMES)}
    room = _space(pico, files, leaving={*files, *plan.in_the_way, *on_toy.waiting, VOICE})
    new_voice = room.fit_voice(voice, on_toy.kept, not (voice.own or games), on_toy.periods)
    own = voice_bin.own_clips(new_voice)
    _back_up(pico, plan.back_up)
    if not on_toy.clips.items() <= own.items() and (copy := on_toy.back_up()):
        print(f"The toy's earlier recordings: saved on this computer, in {copy}.")

    firmware = {path: data for path, data in plan.send.items() if path not in games}
    leaving = [path for path in plan.in_the_way if not is_within(path, GAMES)]
    if firmware or leaving:
        firmware[MAIN] = files[MAIN]
        title = f"Sending {len(firmware)} of {sum(map(space.is_firmware, files))}"
        if not plan.was_flashed:
            # MicroPython formats what a cut-off drag leaves. This brings back the spare copy.
            firmware = {facts.spare_copy.DRAG_MARKER: b"", **firmware}
        on_toy.send(firmware, title, leaving)
    on_toy.send(games, "Sending your games", [p for p in plan.in_the_way if p not in leaving])
    if is_new := not pico.holds(VOICE, new_voice):
        on_toy.send({VOICE: new_voice}, "Sending the built-in voice")

    outcome = "all are as they should be" if plan.send or is_new else "the firmware is up to date"
    print(f"Checked {len(files) + 1} files: {outcome}.")
    if SAVED_FILE in pico.sizes:
        print("The records and the volume are kept.")
    if own:
        print(f"Your recordings on the toy: {len(own)}, of which {len(voice.own)} were given now.")
    on_toy.end_waiting()


def _space(pico: PicoFiles, files: Mapping[str, bytes], leaving: set[str]) -> space.Space:
    total, free = pico.link.blocks()
    staying = {path: size for path, size in pico.sizes.items() if path not in leaving}
    gone = {path: size for path, size in pico.sizes.items() if path in leaving}
    inline = [path for path, size in gone.items() if size <= _INLINE and path not in files]
    freed = space.blocks_for(gone | dict.fromkeys(inline, 0))
    # The toy saves by writing a new file beside the old one.
    saving = space.blocks_for({SAVED_FILE: staying.get(SAVED_FILE, 0)})
    return space.Space(total, files, staying, total - free - freed + saving)


def _back_up(pico: PicoFiles, paths: list[str]) -> None:
    if paths:
        copy = backups.save("files", ".zip", backups.zipped((p, pico.read(p)) for p in paths))
        print(f"The Pico's earlier {first_few(paths)}: saved on this computer, in {copy}.")
