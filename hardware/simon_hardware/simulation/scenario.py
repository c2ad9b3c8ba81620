"""A scenario yields figures with limits, and names the faults that must break them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import inf

from simon_hardware.breadboard.build import Build, trace
from simon_hardware.netlist import Netlist, Part
from simon_hardware.simulation.deck import Cells
from simon_hardware.simulation.spice import STRONG, TYPICAL, WEAK, Bench

_LIGHTS = r"[DQR][1-8](0\d)?"  # a scenario that lights none runs much faster without them
_UNITS = {"V": 1, "mA": 1e3, "µA": 1e6, "mW": 1e3, "mJ": 1e3, "ms": 1e3, "%": 100, "dBA": 1, "h": 1}


@dataclass(frozen=True)
class Figure:
    name: str
    si_value: float
    unit: str
    least: float = -inf
    most: float = inf

    @property
    def value(self) -> float:
        return self.si_value * _UNITS[self.unit]

    @property
    def passes(self) -> bool:
        return self.least <= self.value <= self.most


Edit = Callable[[Netlist], Netlist]
Measure = Callable[[Bench], Iterator[Figure]]


@dataclass(frozen=True, eq=False)
class Scenario:
    measure: Measure
    faults: tuple[Edit, ...]
    cells: Sequence[Cells | None]
    circuit: Edit  # makes it from the board's

    def benches(self, board: Netlist) -> list[Bench]:
        """Typical parts on the first cells, then weak and strong ones on the rest, or the same."""
        extremes = product(self.cells[1:] or self.cells, (WEAK, STRONG))
        return [Bench(self.circuit(board), *run) for run in ((self.cells[0], TYPICAL), *extremes)]

    def faulty_benches(self, board: Netlist) -> list[Bench]:
        return [Bench(fault(self.circuit(board)), self.cells[0], TYPICAL) for fault in self.faults]


def broken_by(
    *faults: Edit,
    cells: Sequence[Cells | None] = (Cells.USED, Cells.FRESH, Cells.SPENT),
    without: str = _LIGHTS,
    build: Build | None = None,
) -> Callable[[Measure], Scenario]:
    """Makes a scenario. Each of its figures has to fail with one of these faults.

    It runs on the board, without the parts that match a pattern, or else on a build and on USB.
    """
    if build:
        return lambda measure: Scenario(measure, faults, [None], lambda _board: trace(build))
    return lambda measure: Scenario(measure, faults, cells, removed(without))


def changed(**values: str) -> Edit:
    return lambda parts: parts | {ref: replace(parts[ref], value=values[ref]) for ref in values}


def removed(pattern: str) -> Edit:
    return lambda parts: {ref: parts[ref] for ref in parts if not re.fullmatch(pattern, ref)}


def rewired(reference: str, pin: str, net: str) -> Edit:
    return lambda parts: (
        parts | {reference: replace(parts[reference], nets=parts[reference].nets | {pin: net})}
    )


def bridged(one: str, other: str) -> Edit:
    """A blob of solder between two nets."""
    return lambda parts: parts | {"blob": Part("0.01", "R", "", {}, {}, {"1": one, "2": other})}
