"""The tables that people read and edit: CSV files, and the generated sections of the guides."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from simon_hardware import HardwareError


def read_csv(path: Path, columns: str, *numbers: str) -> list[dict[str, str]]:
    """`columns` is the header line, and `numbers` the columns that must hold plain numbers."""
    try:
        reader = csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
    except UnicodeDecodeError:
        raise HardwareError(f"Save {path.name} as UTF-8.") from None
    lines = [(reader.line_num, [cell.strip() for cell in line]) for line in reader if any(line)]
    names = columns.split(",")
    if not lines or lines[0][1] != names:
        raise HardwareError(f"{path.name} must begin with the line {columns}")
    found = []
    for line_number, cells in lines[1:]:
        row = dict(zip(names, cells, strict=False))
        if len(cells) != len(names) or not all(
            row[name].replace(".", "", 1).isdecimal() for name in numbers
        ):
            raise HardwareError(
                f"{path.name}, line {line_number}: expected {len(names)} cells, with a plain"
                f" number for {', '.join(numbers)}, but found {cells}."
            )
        found.append(row)
    return found


def to_csv(lines: Iterable[Sequence[object]]) -> str:
    written = io.StringIO()
    csv.writer(written, lineterminator="\n").writerows(lines)
    return written.getvalue()


def filled(guide: Path, sections: dict[str, list[str]]) -> str:
    """The guide with these sections, and the rest as it was written."""
    text = guide.read_text(encoding="utf-8")
    for name, lines in sections.items():
        start, end = f"<!-- generated: {name} -->", "<!-- end -->"
        section = re.search(f"{start}.*?{end}", text, re.DOTALL)
        if not section:
            raise HardwareError(f"{guide.name} has lost its {start} ... {end} lines.")
        text = text.replace(section[0], "\n".join((start, "", *lines, "", end)))
    return text


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """A column whose title ends in a colon is aligned to the right."""
    rule = ["--:" if title.endswith(":") else "---" for title in header]
    titles = [title.removesuffix(":") for title in header]
    return [f"| {' | '.join(map(str, row))} |" for row in (titles, rule, *rows)]
