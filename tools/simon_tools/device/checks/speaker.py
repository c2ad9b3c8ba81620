"""Tests the speaker that plays the tones, and the built-in voice on it."""

from simon_tools.common.facts import layout, lines
from simon_tools.device import questions
from simon_tools.device.checks.report import Report, pin
from simon_tools.device.link import PicoError
from simon_tools.device.pico_files import PACKAGE, VOICE

_TONE_MS = 400


def check(report: Report) -> None:
    link, wiring = report.link, report.wiring
    print("\nTone speaker\n  Listen.", flush=True)
    link.call("play_tones", wiring.SPEAKER, wiring.AMPLIFIER, list(layout.TONES_HZ), _TONE_MS)
    if questions.confirm("  Did you hear four falling tones?"):
        _check_built_in_voice(report)
    elif questions.confirm("  Is the tone speaker fitted?"):
        report.fault(
            f"The tone speaker ({pin(wiring.SPEAKER)}) is silent. Turn up the amplifier's screw, "
            "if it has one. Then check the parts between that pin and the amplifier, its supply "
            "and ground, and the speaker's own two wires."
        )
    else:
        report.skipped.append("the tone speaker")


def _check_built_in_voice(report: Report) -> None:
    if not (report.files.within(PACKAGE) and report.files.within(VOICE)):
        report.note("The built-in voice is not on this Pico yet. `simon flash` puts it there.")
        report.skipped.append("the built-in voice")
        return
    line, speaker = lines.SELECT_GAME, pin(report.wiring.SPEAKER)
    print(f'\nBuilt-in voice\n  Listen for "{line.words}"', flush=True)
    try:
        has_spoken = report.link.call("speak", line.in_firmware)
    except PicoError:  # its driver is missing or cannot load
        has_spoken = False
    if not has_spoken:
        report.fault(
            f"The built-in voice is damaged, or {VOICE} is from another version. Run `simon flash`."
        )
    elif not questions.confirm(f'  Did it say "{line.words}"?'):
        report.fault(
            "The built-in voice plays, but is not understood. It needs a loudspeaker: a buzzer "
            f"can only beep. If you have one, check the parts between {speaker} and "
            "it, then run `simon flash`, which checks the voice's file."
        )
