"""The calls that a game can make, taken from the station that the firmware really gives it."""

from functools import cache
from types import SimpleNamespace
from typing import Any

from simon_tools.sim.bench.bench import Bench
from simon_tools.sim.rig.menus import pick_own_game
from simon_tools.sim.rig.rig import Rig

_PROBE = b"""
from simon.console.monitor import declare
from simon.station import chance, layout, race, score, script, table
NAME = script.Line("Probe.", "a")
async def play(station):
    declare("probe", (station, race.Race, score.Score, table.Table))
    await station.next_press()
"""


@cache
def offered() -> SimpleNamespace:
    """A `station`, the classes of a `race`, a `score` and a `table`, and the loaded `modules`."""
    declared: dict[str, Any] = {}
    rig = Rig(Bench(files={"games/probe.py": _PROBE}, built_in_voice=False), habits=None)
    rig.pico.monitor_listeners.append(declared.__setitem__)
    rig.pico.power_on()
    pick_own_game(rig, 0, 1)
    rig.wait_for(lambda: "probe" in declared)
    modules = dict(rig.pico.importer.modules)
    rig.pico.cut_power()
    station, race, score, table = declared["probe"]
    return SimpleNamespace(station=station, race=race, score=score, table=table, modules=modules)
