"""Fills in the generated sections of a guide, and leaves the rest as it was written."""

import re
from pathlib import Path

from simon_hardware.errors import HardwareError


def filled(guide: Path, sections: dict[str, list[str]]) -> str:
    text = guide.read_text(encoding="utf-8")
    for name, lines in sections.items():
        start, end = f"<!-- generated: {name} -->", "<!-- end -->"
        section = re.search(f"{start}.*?{end}", text, re.DOTALL)
        if not section:
            raise HardwareError(f"{guide.name} has lost its {start} ... {end} lines.")
        text = text.replace(section[0], "\n".join((start, "", *lines, "", end)))
    return text
