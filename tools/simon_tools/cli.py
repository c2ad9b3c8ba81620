"""The `simon` command line. Each command is imported only when it runs, to start quickly."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any

from simon_tools.common.errors import SimonError
from simon_tools.common.output import TextOnly


class _Command(argparse.ArgumentParser):
    def flag(self, name: str, help: str) -> None:
        self.add_argument(name, action="store_true", help=help)

    def path(self, name: str, help: str, metavar: str = "DIR", **more: Any) -> None:
        self.add_argument(name, type=_path, metavar=metavar, help=help, **more)

    def output(self, usual_name: str, name: str = "--out", help: str = "") -> None:
        """A file to write. Given a folder, it gets its usual name there."""

        def file(text: str) -> Path:
            is_folder = text.endswith(("/", os.sep)) or os.path.isdir(_path(text))
            return _path(text) / usual_name if is_folder else _path(text)

        default, help = (None, help) if help else (usual_name, f"default: {usual_name}")
        self.add_argument(name, type=file, default=default, metavar="FILE", help=help)


def _path(text: str) -> Path:
    """Windows, make and `--option=~/name` all leave a `~` as it is."""
    return Path(os.path.expanduser(text))


def _parser() -> argparse.ArgumentParser:
    # These take long enough to load for a Ctrl-C to come, which only `main` can catch.
    from importlib import metadata

    from simon_tools.device.image.micropython import MODELS

    parser = argparse.ArgumentParser(
        prog="simon", description="Play, build and test Simon Station, a talking two-player Simon."
    )
    version = f"simon {metadata.version('simon-station')}"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", parser_class=_Command)

    def command(name: str, function: str, summary: str) -> _Command:
        """The function's parameters are named after the command's options."""
        sub = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:])
        sub.set_defaults(function=function)
        return sub

    play = command("play", "play.command:play", "play the real firmware on a virtual toy")
    play.flag("--terminal", "play in the terminal, not a window")

    demo = command("demo", "demo.demo:run_demo", "watch simulated players play a whole game")
    games = (
        "star-wars (default), challenge, counterattack, ultimate, sorry, endless,"
        " choose-your-color or quick-draw; with --games, also one of yours (default: the first)"
    )
    demo.add_argument("--game", metavar="NAME", help=games)
    demo.add_argument("--players", type=int, metavar="N", help="2 to 4, in a game joined by color")
    for side in ("naboo", "trade"):
        pilots = "who flies that side: jedi (default), padawan, or droid1 to droid4"
        demo.add_argument(f"--{side}", default="jedi", metavar="PILOT", help=pilots)
    demo.add_argument(
        "--seed", type=int, default=1, metavar="N", help="the same seed, the same game"
    )
    demo.add_argument(
        "--level", type=int, choices=range(1, 5), default=1, help="where one is asked"
    )
    demo.flag("--force", "use the Force: tones only")
    demo.output("simon-demo.wav", "--wav", "also render the game's sound")

    new = command("new", "own_games.new:start_folder", "start a folder for games of your own")
    new.path("folder", "nothing in it is overwritten")
    example = "the game to start from (default: reverse, if the folder has none)"
    new.add_argument("--example", choices=("reverse", "moles", "nim", "quiz"), help=example)

    image = command(
        "image", "device.image_file:write_image", "build the UF2 to drag onto a new Pico"
    )
    image.output("simon-station.uf2")

    record = command("record", "record.session:record", "record your family's voices for the toy")
    record.path("folder", "where to keep the recordings")
    record.add_argument(
        "lines", nargs="*", default=[], metavar="LINE", help='only these, such as "try again"'
    )

    card = command("card", "voice.card:write_card", "write the voice chip's SD card")
    what = card.add_mutually_exclusive_group(required=True)
    what.add_argument(
        "folder", nargs="?", type=_path, metavar="DIR", help="the card, or any folder"
    )
    what.add_argument(
        "--list", action="store_true", help="list the lines to record, or those still missing"
    )

    flash = command("flash", "device.flash:flash", "put the firmware on a connected Pico")
    port = "the Pico's serial port, or its drive in BOOTSEL mode (default: find it)"
    flash.add_argument("--port", help=port)
    flash.flag("--standard-wiring", "drop the toy's own wiring, for the guides'")
    flash.flag("--yes", "replace another program without asking")
    files = flash.add_mutually_exclusive_group()
    files.add_argument("--erase", action="store_true", help="in BOOTSEL mode, erase every file")
    files.add_argument("--keep-files", dest="erase", action="store_false", help="the default")

    doctor = command("doctor", "device.doctor:doctor", "test a built toy's wiring, part by part")
    doctor.add_argument("--port", help="the Pico's serial port (default: find it)")

    rules = command("rules", "rules.page:write_rules", "make the one-page rules card, to print")
    rules.output("simon-station-rules.pdf")

    board = command(
        "board", "sorry.printing.pdf:write_board", "make the Simon Sorry! board, to print"
    )
    board.output("simon-sorry.pdf")
    board.flag("--low-ink", "a white sky and pale colors")

    for sub in (play, demo, image, flash):
        sub.path("--games", "a folder of your own games")
    for sub in (play, demo, image, flash, card):
        sub.path("--recordings", "a folder of your own recordings, to speak in your voices")
    for sub in (flash, card):
        sub.flag("--toy-voice", "drop the recordings that are there already")
    for sub in (play, demo):
        chips = "original, or a clone such as slow or silent (default: the built-in voice speaks)"
        sub.add_argument("--chip", metavar="NAME", help=f"add a voice chip: {chips}")
        sub.path("--card", "add a chip with this card")
    for sub, model in (
        (image, "only for this Pico's chip (default: for every Pico)"),
        (flash, "which Pico; needed only if a message asks for it"),
    ):
        own = "use this MicroPython instead of downloading the official one"
        sub.path("--micropython", own, "UF2", dest="micropython_uf2")
        sub.add_argument("--model", choices=MODELS, help=model)
    return parser


def _run(arguments: Sequence[str] | None) -> int:
    parser = _parser()
    options = vars(parser.parse_args(arguments))
    if "function" not in options:
        parser.print_help()
        return 0
    if options.pop("list", False):
        options = {"function": "voice.checklist:print_lines", "recordings": options["recordings"]}
    module, _, function = options.pop("function").partition(":")
    return int(getattr(import_module(f"simon_tools.{module}"), function)(**options) or 0)


def main(arguments: Sequence[str] | None = None) -> int:
    output = TextOnly(sys.stdout)
    with redirect_stdout(output), redirect_stderr(TextOnly(sys.stderr)):
        try:
            status = _run(arguments)
            if output.failure:
                raise SimonError(f"Cannot write the output: {output.failure.strerror}.")
        except SimonError as error:
            print(f"simon: {error}", file=sys.stderr)
            return 1
        except KeyboardInterrupt:
            print("simon: interrupted.", file=sys.stderr)
            return 130
    return status
