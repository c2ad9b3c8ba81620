"""Where the hardware's files are."""

from pathlib import Path

NAME = "simon-station"

HARDWARE = Path(__file__).resolve().parent.parent
KICAD = HARDWARE / "kicad"
OUTPUTS = HARDWARE / "outputs"
PICTURES = HARDWARE / "pictures"
CASE = HARDWARE / "case"

SCHEMATIC, BOARD, SETTINGS = (KICAD / f"{NAME}.kicad_{kind}" for kind in ("sch", "pcb", "pro"))

LOOSE_PARTS = HARDWARE / "loose-parts.csv"
JLCPCB = HARDWARE / "jlcpcb.csv"
PRICES = HARDWARE / "prices.csv"
SHOPPING_GUIDE = HARDWARE / "shopping.md"
CIRCUIT_GUIDE = HARDWARE / "circuit.md"
ARCADE_LID = HARDWARE / "arcade-lid.pdf"
CASE_GUIDE = HARDWARE / "case.md"

BOM = OUTPUTS / "bom.csv"
ASSEMBLY_BOM = OUTPUTS / "jlcpcb-bom.csv"
ASSEMBLY_PLACEMENT = OUTPUTS / "jlcpcb-cpl.csv"
GERBERS = OUTPUTS / "gerbers.zip"
NETLIST = OUTPUTS / "netlist.json"
SCHEMATIC_PDF = OUTPUTS / "schematic.pdf"
BUILT_FROM = OUTPUTS / "built-from.sha256"
