import argparse
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

from rich import box
from rich.console import Console
from rich.table import Table

from simon_dev.benchmark import duel, heap, solo, speech
from simon_dev.benchmark.figures import Figures, Row
from simon_dev.benchmark.subject import BARE, POLLING, STATION, Subject
from simon_tools.device.image.build import load_base

_Measure = Callable[[Subject], Figures]
_PARTS: dict[str, list[tuple[str, _Measure]]] = {
    "heap": [(STATION, heap.measure_growth), (STATION, heap.measure_fullest)],
    "races": [(STATION, duel.measure_races)],
    "response": [
        (STATION, solo.measure_response),
        (STATION, duel.measure_both_pads),
        (POLLING, solo.measure_response),
        (BARE, solo.measure_bare_interrupt),
    ],
    "speech": [
        (STATION, speech.measure_response),
        (STATION, speech.measure_samples),
        (STATION, heap.measure_fullest),
    ],
    "limits": [(STATION, solo.measure_limits), (POLLING, solo.measure_limits)],
}


def _run(measure: _Measure, name: str, seed: int, has_chip: bool) -> Figures:
    return measure(Subject(name, seed, has_chip))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m simon_dev.benchmark")
    parser.add_argument("--only", action="append", choices=_PARTS, help="run only this part")
    parser.add_argument("--no-yardsticks", action="store_true", help=f"measure only {STATION}")
    parser.add_argument("--seed", type=int, default=1, help="for other sequences and press times")
    options = parser.parse_args()
    version = load_base().info.version
    console = Console(width=120)
    results: dict[str, Figures] = {}
    with ProcessPoolExecutor() as pool, console.status("Emulating"):
        jobs = [
            (name, pool.submit(_run, measure, name, options.seed, has_chip=part != "speech"))
            for part in options.only or _PARTS
            for name, measure in _PARTS[part]
            if name == STATION or not options.no_yardsticks
        ]
        for name, job in jobs:
            results.setdefault(name, {}).update(job.result())

    table = Table("", "Goal", *results, box=box.MARKDOWN)
    for row in Row:
        if row in results[STATION]:
            table.add_row(*row.value, *(figures.get(row, "") for figures in results.values()))
    console.print(f"Emulated RP2040, 125 MHz, cache misses, MicroPython {version}.")
    console.print("Pairs are median / worst.", table)


if __name__ == "__main__":
    main()
