"""`simon doctor`: tests a built toy's wiring, part by part."""

import re
import textwrap
from contextlib import suppress

from simon_tools.common.errors import SimonError
from simon_tools.common.facts import PAD_NAMES, layout
from simon_tools.device import discovery, questions, toy_wiring
from simon_tools.device.checks import games, pads, speaker, voice_chip
from simon_tools.device.checks.report import Report
from simon_tools.device.link import LinkLostError, connect
from simon_tools.device.pico_files import CRASH_FILE, MAIN, PACKAGE, PicoFiles
from simon_tools.own_games.scripts import FOLDER

_LONGEST_CRASH_LOG = 8192


def doctor(port: str | None = None) -> int:
    """Returns 1 if any part has a fault."""
    pico = discovery.find(port)
    if isinstance(pico, discovery.Drive):
        raise SimonError(
            f"The Pico at {pico.folder} is in BOOTSEL mode. If it is new, run `simon flash` "
            "first. If not, plug it in again without holding the button."
        )
    with connect(pico) as link:
        print(link.found)
        files = PicoFiles(link)
        link.load("probe")
        on_toy = toy_wiring.read_and_unlatch(link)
        report = Report(files, toy_wiring.choose(on_toy))
        if report.wiring != on_toy:
            report.note("That wiring is tested, but the toy gets it only with `simon flash`.")
        if not (files.within(MAIN) and files.within(PACKAGE)):
            report.note("The firmware is not on this Pico yet. `simon flash` puts it there.")
        try:
            _rest(report)
            _examine(report)
        finally:
            with suppress(LinkLostError):
                _rest(report)
    report.sum_up()
    return 1 if report.faults else 0


def _examine(report: Report) -> None:
    has_crashed = _show_crashes(report.files)
    games.check(report)
    stuck = pads.find_stuck_buttons(report, report.wiring.BUTTONS)
    questions.require_terminal("The other tests need your eyes and ears")
    if has_crashed and questions.confirm("Clear the crash reports?"):
        report.files.delete(CRASH_FILE)

    fitted = len(report.wiring.BUTTONS)
    second_pad = f"the {PAD_NAMES[layout.TRADE]} pad"
    if not questions.confirm(f"Is {second_pad} built too?"):
        fitted = len(layout.COLORS)
        report.skipped.append(second_pad)
    pads.check_buttons(report, fitted, stuck)
    pads.check_lights(report, fitted)
    speaker.check(report)
    voice_chip.check(report)


def _show_crashes(files: PicoFiles) -> bool:
    log = files.read(CRASH_FILE, _LONGEST_CRASH_LOG).decode(errors="replace").strip()
    if log:
        advice = "Please send this with a bug report"
        if re.search(f'File "/?{FOLDER}/', log):
            advice = f"A file in {FOLDER}/ is a game of your own. For any other, send a bug report"
        print(f"The toy has recovered from a crash. {advice}:\n")
        print(textwrap.indent(log, "    "), end="\n\n")
    else:
        print("No crash is on record.")
    return bool(log)


def _rest(report: Report) -> None:
    """Put the outputs back to rest, since a soft reset leaves pins as they are."""
    link, wiring = report.link, report.wiring
    pads.lights_off(report)
    link.call("drive", [wiring.SPEAKER, wiring.AMPLIFIER], [])
    link.call(
        "close_voice", wiring.VOICE_POWER, wiring.VOICE_TX, wiring.VOICE_RX, wiring.VOICE_BUSY
    )
