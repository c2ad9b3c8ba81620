"""The project file: design rules that any board maker meets, with room to spare."""

import json
from pathlib import Path

from simon_hardware import paths

CLEARANCE = 0.2
EDGE_CLEARANCE = 0.5
SIGNAL_WIDTH, POWER_WIDTH = 0.25, 1.0
NECK_WIDTH = 0.5  # of a power track, where it meets a small pad
VIA_SIZE, VIA_DRILL = 0.8, 0.4
POWER_NETS = (
    *("/COIL", "/CELLS", "/FUSED", "+BATT", "/SWITCHED", "/SPEAKER_A", "/SPEAKER_B"),
    *("/VVOICE", "VSYS", "VBOOST"),
)


def write(project: Path) -> None:
    shared = {"clearance": CLEARANCE, "via_diameter": VIA_SIZE, "via_drill": VIA_DRILL}
    rules = {
        "min_clearance": CLEARANCE,
        "min_copper_edge_clearance": EDGE_CLEARANCE,
        "min_hole_clearance": 0.25,
        "min_hole_to_hole": 0.5,
        "min_through_hole_diameter": VIA_DRILL,
        "min_track_width": SIGNAL_WIDTH,
        "min_via_annular_width": 0.2,
        "min_via_diameter": VIA_SIZE,
    }
    settings = {
        "meta": {"filename": paths.settings(project).name, "version": 1},
        "board": {"design_settings": {"meta": {"version": 2}, "rules": rules}},
        "net_settings": {
            "meta": {"version": 2},
            "classes": [
                {"name": "Default", "track_width": SIGNAL_WIDTH, **shared},
                {"name": "Power", "track_width": POWER_WIDTH, "nets": POWER_NETS, **shared},
            ],
        },
    }
    paths.settings(project).write_text(json.dumps(settings, indent=2) + "\n")
