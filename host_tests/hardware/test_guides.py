"""The bill of materials and the guides say what the schematic and the firmware do."""

import csv
import re
from dataclasses import replace

import pytest
from simon_hardware import HardwareError, facts, outputs, paths, shopping

from simon_tools.common.facts import wiring

GUIDES = sorted(paths.HARDWARE.glob("*.md"))


def table_rows(guide, heading):
    section = (paths.HARDWARE / guide).read_text(encoding="utf-8").split(f"## {heading}\n")[1]
    lines = [line for line in section.split("\n## ")[0].splitlines() if line.startswith("|")]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines[2:]]


def soldered(parts):
    return {name: part for name, part in parts.items() if part.nets and part.symbol != "TestPoint"}


def test_the_outputs_guides_and_pictures_are_current_and_built_from_these_kicad_files(parts, board):
    for path, text in outputs.texts(parts, board).items():
        assert path.read_text(encoding="utf-8") == text, f"{path.name}: run hardware/make build"


def test_every_soldered_part_can_be_ordered(parts):
    rows = csv.DictReader(paths.BOM.read_text(encoding="utf-8").splitlines())
    orderable = [name for row in rows if row["MPN"] for name in row["References"].split()]
    assert sorted(orderable) == sorted(soldered(parts))


def test_a_resistors_part_number_has_its_value(parts):
    for part in parts.values():
        if part.symbol == "R":
            digits, zeros = re.fullmatch(r"0805W8F(\d{3})(\d)T5E", part.fields["MPN"]).groups()
            assert float(part.value.replace("k", "e3")) == int(digits) * 10 ** int(zeros)


@pytest.mark.parametrize("build", ["Breadboard", "Circuit board and case"])
def test_a_shopping_list_adds_up_and_explains_its_prices(build):
    rows = table_rows("shopping.md", build)
    needed = sum(float(cost) for part, _, cost, _ in rows if "Optional" not in part)
    assert f"**About ${needed:.0f}**" in paths.SHOPPING_GUIDE.read_text(encoding="utf-8")
    explained = table_rows("shopping.md", "Where the prices came from")
    assert {row[3] for row in rows} <= {name for row in explained for name in row[0].split(", ")}


def test_a_part_with_no_price_is_named(parts, board):
    unpriced = replace(parts["J1"], fields=parts["J1"].fields | {"Part": "Flux capacitor"})
    with pytest.raises(HardwareError, match='no price for "Flux capacitor"'):
        shopping.of_board(parts | {"J1": unpriced}, board)


def test_the_soldering_order_has_every_part_once_with_its_value(parts):
    rows = table_rows("pcb.md", "Solder")
    by_hand = {name: part for name, part in soldered(parts).items() if "LCSC" not in part.fields}
    listed = [(name, value) for _, names, value, _ in rows for name in names.split()]
    assert sorted(listed) == sorted((name, p.value) for name, p in by_hand.items())


def test_the_guides_test_of_vboost_is_the_simulated_one():
    """The simulation shows that this one fails with R15 and R16 swapped."""
    circuit = paths.CIRCUIT_GUIDE.read_text(encoding="utf-8")
    (simulated,) = re.findall(r"first power-up .* ([\d.]+) to ([\d.]+) V \|\n", circuit)
    guide = (paths.HARDWARE / "pcb.md").read_text(encoding="utf-8")
    (asked,) = re.findall(r"VBOOST is ([\d.]+) to ([\d.]+) V", guide)
    assert list(map(float, asked)) == list(map(float, simulated))


def test_the_pin_table_matches_the_firmware():
    rows = table_rows("README.md", "Pins")
    gpios, physical = ([int(n) for row in rows for n in row[i].split(",")] for i in (1, 2))
    assert gpios == [
        *(*wiring.BUTTONS[:4], *wiring.LIGHTS[:4], *wiring.BUTTONS[4:], *wiring.LIGHTS[4:]),
        *(wiring.SPEAKER, wiring.VOICE_TX, wiring.VOICE_RX, wiring.VOICE_BUSY),
        *(wiring.VOICE_POWER, wiring.POWER_LATCH, wiring.POWER_BUTTON, wiring.AMPLIFIER),
    ]
    assert [facts.PICO[pin - 1] for pin in physical] == [f"GP{gpio}" for gpio in gpios]


@pytest.mark.parametrize("guide", GUIDES, ids=lambda guide: guide.name)
def test_a_guide_names_only_parts_that_exist(guide, parts):
    text = guide.read_text(encoding="utf-8")
    assert set(re.findall(r"\b(?:SW|TP|FB|[CDFJLQRU])[1-9]\d{0,2}\b", text)) <= set(parts)
