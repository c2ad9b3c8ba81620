"""What the doctor has found, and how it names a wire."""

import textwrap

from simon_tools.common.wiring_file import Wiring
from simon_tools.device.pico_files import PicoFiles

# Every fifth pin of the header, from pin 3, is ground; pin 30 is RUN.
_HEADER_PINS = dict(enumerate(pin for pin in range(1, 30) if pin % 5 != 3))
_HEADER_PINS |= {26: 31, 27: 32, 28: 34}


def pin(gpio: int) -> str:
    return f"GP{gpio}, pin {_HEADER_PINS[gpio]}"


def _show(label: str, text: str) -> None:
    print(textwrap.fill(text, 88, initial_indent=f"  {label} ", subsequent_indent=" " * 4))


class Report:
    def __init__(self, files: PicoFiles, wiring: Wiring) -> None:
        self.files, self.link, self.wiring = files, files.link, wiring
        self.faults: list[str] = []
        self.skipped: list[str] = []

    def fault(self, text: str) -> None:
        self.faults.append(text)
        _show("FAULT:", text)

    def note(self, text: str) -> None:
        _show("Note:", text)

    def sum_up(self) -> None:
        count = len(self.faults)
        print(f"\n{count or 'No'} fault{'' if count == 1 else 's'} found.")
        for number, text in enumerate(self.faults, start=1):
            _show(f"{number}.", text)
        if self.skipped:
            print(f"Not tested: {', '.join(self.skipped)}.")
        if self.faults:
            print("Unplug USB, and take out any cells, before you move a wire.")
