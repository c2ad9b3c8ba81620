"""Says which of a builder's games the Pico cannot load, and why."""

import codecs
import re

from simon_tools.device.checks.report import Report
from simon_tools.device.link import PicoError
from simon_tools.own_games.scripts import FOLDER, is_test

_PLACE = re.compile(rf'File "/?({FOLDER}/.*)", line (\d+)')
_START = 4096  # bytes of a file that tell what it is


def check(report: Report) -> None:
    files, link = report.files, report.link
    if not files.within(FOLDER):
        return
    try:
        link.load("games")
    except PicoError:
        report.note(f"This firmware does not play the games in /{FOLDER}. Run `simon flash`.")
        return
    for key in link.call("own_files"):
        start = files.read(key, _START)
        if is_test(key, start.decode(errors="replace")):
            continue
        outcome = link.call("try_loading", key)
        if outcome is None:
            report.note(f"{key} has no NAME and no play, so it is not listed as a game.")
        elif outcome:
            report.fault(f"{key} cannot load, so the toy leaves it out: {_why(outcome, start)}")
        elif reason := link.call("left_out_for", key):
            report.fault(f"{key} loads alone, but the toy left it out when it last tried: {reason}")
        else:
            print(f"Your game {key} loads.")


def _why(traceback: str, start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "it is saved as UTF-16. Save it as UTF-8."
    cause = traceback.strip().splitlines()[-1]
    if cause.startswith("KeyboardInterrupt"):
        cause = "it hangs here."
    return "".join(f"{file}, line {n}: " for file, n in _PLACE.findall(traceback)[-1:]) + cause
