"""Runs a circuit through a timeline in ngspice, and measures the traces."""

import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from simon_hardware import HardwareError
from simon_hardware.netlist import Netlist
from simon_hardware.programs import run
from simon_hardware.simulation.deck import MODELS, Cells, Timeline, elements, node

CELL_AMPS = "-i(vcells)"
UNTIL_LOW = (Cells.USED, Cells.FRESH, Cells.LOW)


@dataclass(frozen=True)
class Corner:
    """The parts' spread. All but `celsius` are parameters of models.lib."""

    celsius: float
    vth: float
    beta: float
    led_shift: float
    r_pin: float
    r_pull: float
    spread: int


WEAK = Corner(celsius=0, vth=1.3, beta=80, led_shift=0.15, r_pin=170, r_pull=50e3, spread=-1)
TYPICAL = Corner(celsius=25, vth=0.9, beta=200, led_shift=0, r_pin=45, r_pull=65e3, spread=0)
STRONG = Corner(celsius=40, vth=0.5, beta=400, led_shift=-0.15, r_pin=25, r_pull=80e3, spread=1)


@dataclass(frozen=True)
class Trace:
    times: np.ndarray
    values: np.ndarray

    def during(self, start: float, end: float) -> "Trace":
        inside = self.times[(self.times > start) & (self.times < end)]
        times = np.concatenate(([start], inside, [end]))
        return Trace(times, np.interp(times, self.times, self.values))

    def at(self, time: float) -> float:
        return float(np.interp(time, self.times, self.values))

    def lowest(self) -> float:
        return float(self.values.min())

    def highest(self) -> float:
        return float(self.values.max())

    def mean(self) -> float:
        areas = np.diff(self.times) * (self.values[1:] + self.values[:-1]) / 2
        return float(areas.sum() / (self.times[-1] - self.times[0]))

    def evenly(self, count: int) -> np.ndarray:
        """Resampled at equal steps, without the last instant."""
        times = np.linspace(self.times[0], self.times[-1], count, endpoint=False)
        return np.asarray(np.interp(times, self.times, self.values))

    def last_above(self, level: float) -> float:
        return float(self.times[self.values > level].max(initial=self.times[0]))


@dataclass(frozen=True)
class Bench:
    parts: Netlist
    cells: Cells | None
    corner: Corner

    def _node(self, pin: re.Match[str]) -> str:
        return node(self.parts[pin[1]].net(pin[2]))

    def run(self, timeline: Timeline, *probes: str) -> list[Trace]:
        """Starts with every capacitor empty, as the cells go in. One trace for each probe.

        A probe is an expression of ngspice's, in which U1:VSYS stands for the node of that pin.
        """
        probes = tuple(re.sub(r"(\w+):(\w+)", self._node, probe) for probe in probes)
        with tempfile.TemporaryDirectory() as folder:
            data = Path(folder) / "traces"
            deck = [
                "Simon Station",
                *(f".param {name}={value}" for name, value in vars(self.corner).items()),
                MODELS,
                *elements(self.parts, self.cells, timeline),
                f".options temp={self.corner.celsius} method=gear rshunt=1e11 abstol=1n",
                ".control",
                "set num_threads=1",
                f"tran 10u {timeline.seconds} 0 {timeline.seconds / 2000} uic",
                *(f"let probe{index} = {probe}" for index, probe in enumerate(probes)),
                "set wr_singlescale",
                "set numdgt=10",
                f"wrdata {data} {' '.join(f'probe{index}' for index in range(len(probes)))}",
                "quit",
                ".endc",
                ".end",
            ]
            log = run("ngspice", "-b", stdin="\n".join(deck) + "\n")
            table = np.loadtxt(data, ndmin=2) if data.exists() else np.zeros((1, 1))
        if table[-1, 0] < timeline.seconds * 0.999:
            raise HardwareError(f"ngspice stopped early, at {table[-1, 0]} s:\n{log[-1500:]}")
        return [Trace(table[:, 0], column) for column in table.T[1:]]
