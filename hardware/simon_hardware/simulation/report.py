"""Runs every scenario on the circuit and on its faulty versions, and tabulates the figures."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from math import inf

from simon_hardware.netlist import Netlist
from simon_hardware.simulation import loads, plugged, power, sound
from simon_hardware.simulation.scenario import Figure, Scenario
from simon_hardware.simulation.spice import Bench
from simon_hardware.tables import markdown

_TOPICS = {
    "power": power.SCENARIOS,
    "loads": loads.SCENARIOS,
    "sound": sound.SCENARIOS,
    "breadboard": plugged.OF_BREADBOARD,
    "arcade": plugged.OF_ARCADE,
}
_SCENARIOS = [*chain(*_TOPICS.values()), loads.play_time]

Results = dict[tuple[Scenario, str], list[tuple[Bench, Figure]]]  # by the figure's name too


def _measured(benches: Callable[[Scenario], list[Bench]]) -> Results:
    jobs = [(scenario, bench) for scenario in _SCENARIOS for bench in benches(scenario)]
    results: Results = defaultdict(list)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = pool.map(lambda job: list(job[0].measure(job[1])), jobs)
        for (scenario, bench), figures in zip(jobs, outcomes, strict=True):
            for figure in figures:
                results[scenario, figure.name].append((bench, figure))
    return results


def simulate(parts: Netlist) -> Results:
    return _measured(lambda scenario: scenario.benches(parts))


def failures(results: Results) -> Iterator[str]:
    for bench, figure in chain(*results.values()):
        if not figure.passes:
            value = f"{figure.value:.3g} {figure.unit}, but the limit is {_limit(figure)}"
            yield f"{figure.name}: {value} ({bench.cells}, {bench.corner})"


def unbreakable(parts: Netlist) -> Iterator[str]:
    """The figures that pass with every one of their scenario's faults."""
    results = _measured(lambda scenario: scenario.faulty_benches(parts))
    for (_, name), runs in results.items():
        if all(figure.passes for _, figure in runs):
            yield f"No fault breaks: {name}"


def tables(parts: Netlist, results: Results) -> dict[str, list[str]]:
    """The Markdown for each generated section of the circuit guide."""
    sections = {"play time": loads.play_time_table(parts)}
    for topic, scenarios in _TOPICS.items():
        rows = (_row(runs) for (scenario, _), runs in results.items() if scenario in scenarios)
        sections[topic] = markdown(("Simulated", "Typical", "All runs", "Limit"), rows)
    return sections


def _row(runs: list[tuple[Bench, Figure]]) -> tuple[str, ...]:
    first_bench, first = runs[0]
    typical = _span([figure for bench, figure in runs if bench is first_bench])
    return first.name, typical, _span([figure for _, figure in runs]), _limit(first)


def _span(figures: list[Figure]) -> str:
    values = [figure.value for figure in figures]
    ends = dict.fromkeys((_rounded(min(values)), _rounded(max(values))))
    return f"{' to '.join(ends)} {figures[0].unit}"


def _rounded(value: float) -> str:
    return f"{round(value, 1) + 0:.{0 if abs(value) >= 10 else 1}f}"


def _limit(figure: Figure) -> str:
    if figure.least == -inf:
        return f"≤ {figure.most:g} {figure.unit}"
    if figure.most == inf:
        return f"≥ {figure.least:g} {figure.unit}"
    return f"{figure.least:g} to {figure.most:g} {figure.unit}"
