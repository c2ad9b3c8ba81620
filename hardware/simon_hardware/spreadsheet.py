"""Reads the CSV files that people edit, and names what is wrong with one."""

import csv
from pathlib import Path

from simon_hardware.errors import HardwareError


def rows(path: Path, columns: str, number: str) -> list[dict[str, str]]:
    """`columns` is the header line, and `number` the column that must hold a plain number."""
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
        if len(cells) != len(names) or not row[number].replace(".", "", 1).isdecimal():
            raise HardwareError(
                f"{path.name}, line {line_number}: expected {len(names)} cells, with a plain"
                f" number for {number}, but found {cells}."
            )
        found.append(row)
    return found
