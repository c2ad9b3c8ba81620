"""Loads a builder's file on the bench, with the firmware's own loader, and rehearses it."""

import re
from collections.abc import Mapping
from typing import Any

from greenlet import GreenletExit

from simon_tools.common.facts import Track, track_of
from simon_tools.common.importer import Importer
from simon_tools.own_games.calls import offered
from simon_tools.own_games.mistakes import Mistake, Script, mistake_of
from simon_tools.own_games.rehearsal import rehearse
from simon_tools.sim.bench.bench import Bench
from simon_tools.sim.bench.errors import CtrlC

_PATIENCE_US = 5_000_000  # as the toy's watchdog has
_TAKES_A_STATION = re.compile(r"^(async )?def \w+\(station", re.MULTILINE)


def try_loading(
    key: str, scripts: Mapping[str, Script], data: Mapping[str, bytes]
) -> tuple[Any, list[Track]]:
    """The firmware's `Game`, or None if the file is none, and the lines that it made meanwhile."""
    offered()  # now, since one bench cannot run inside another
    lines: list[Track] = []
    outcome: Any = CtrlC()  # as it stays for a game that catches that, and hangs on

    def note_line(topic: str, line: Any) -> None:
        if topic == "own line":
            lines.append(track_of(line))

    def load(importer: Importer) -> None:
        nonlocal outcome
        loader = importer.load("simon.toy.loader")
        importer.load("sys").path[:] = [".frozen"]  # as main.py leaves it
        try:
            game = loader.Loader(lambda: None).load(key)
            played = getattr(game.play, "__globals__", {})
            rehearse(scripts, lambda file: _scope_of(file, played, importer))
            outcome = game
        except (KeyboardInterrupt, GreenletExit):  # the host's Ctrl-C, and the power cut below
            raise
        except loader.NoGameError as error:
            outcome = error if _TAKES_A_STATION.search(scripts[key].text) else None
        except BaseException as error:
            outcome = error

    bench = Bench(files={**data, **{path: each.text.encode() for path, each in scripts.items()}})
    bench.monitor_listeners.append(note_line)
    bench.power_on(load)
    bench.run_until(_PATIENCE_US)
    bench.type_ctrl_c()
    bench.run_until(2 * _PATIENCE_US)
    bench.cut_power()
    if isinstance(outcome, Mistake):
        raise outcome
    if isinstance(outcome, BaseException):
        raise _placed(outcome, scripts, key) from outcome
    return outcome, lines


def _placed(error: BaseException, scripts: Mapping[str, Script], key: str) -> Mistake:
    """The loader's complaint about NAME or PLAYERS starts with that name, which gives the line."""
    mistake = mistake_of(error, scripts, key)
    assert mistake is not None
    if mistake.line or not isinstance(error, TypeError | ValueError):
        return mistake
    text = mistake.script.text
    found = re.search(rf"^{re.escape(str(error).partition(' ')[0])}\b", text, re.MULTILINE)
    line = text.count("\n", 0, found.start()) + 1 if found else None
    return Mistake(mistake.script, line, str(error))


def _scope_of(key: str, played: dict[str, Any], importer: Importer) -> Any:
    scopes = [played, *map(vars, importer.modules.values())]
    return next((each for each in scopes if each.get("__file__", "").lstrip("/") == key), None)
