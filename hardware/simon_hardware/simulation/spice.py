"""Runs a circuit through a timeline in ngspice, and measures the traces."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from simon_hardware.errors import HardwareError
from simon_hardware.netlist import Netlist
from simon_hardware.programs import run
from simon_hardware.simulation.elements import Cells, elements, node
from simon_hardware.simulation.timeline import Timeline

Samples = NDArray[np.float64]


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


@dataclass(frozen=True)
class Trace:
    times: Samples
    values: Samples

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

    def evenly(self, count: int) -> Samples:
        """Resampled at equal steps, without the last instant."""
        times = np.linspace(self.times[0], self.times[-1], count, endpoint=False)
        return np.interp(times, self.times, self.values)

    def last_above(self, level: float) -> float:
        return float(self.times[self.values > level].max(initial=self.times[0]))


@dataclass(frozen=True)
class Bench:
    parts: Netlist
    cells: Cells | None
    corner: Corner

    def volts(self, reference: str, pin: str) -> str:
        """A probe for a pin, given by name or number."""
        part = self.parts[reference]
        return f"v({node(part.nets.get(pin) or part.net(pin))})"

    def run(self, timeline: Timeline, *probes: str) -> list[Trace]:
        """Starts with every capacitor empty, as the cells go in. One trace for each probe."""
        with tempfile.TemporaryDirectory() as folder:
            data = Path(folder) / "traces"
            deck = [
                "Simon Station",
                *(f".param {name}={value}" for name, value in vars(self.corner).items()),
                Path(__file__).with_name("models.lib").read_text(encoding="utf-8"),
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
