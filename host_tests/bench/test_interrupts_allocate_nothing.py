"""An allocation in a hard interrupt is a MemoryError on a Pico, and the end of that handler.

The handlers are found through `Pin.irq`, so this holds whatever the drivers call them.
"""

import ast
import shutil
from pathlib import Path
from random import Random

import pytest

from bench.heap_watch import HeapWatch
from simon_tools.common.importer import FIRMWARE, compile_source
from simon_tools.sim.bench.bench import Bench
from simon_tools.sim.bench.hardware.pins import Pin
from support import NABOO, STAR_WARS, PoweredToy

# With ticks near their wrap, and the raw timer too big for a small int.
UPTIME_US = 2**31 - 9_000_000
PLANTS = {
    "a list": "[seven]",
    "a tuple": "(seven, seven)",
    "a float": "seven / 2",
    "a big int": "seven << 28",
    "a bound method": "some_pin.value",
    "a str": "'pin %d' % seven",
    "a function": "(lambda: 0)",
    "a bytearray": "bytearray(seven)",
    "a closure": "helper(seven)",
}
HELPER = "def helper(value): return value or (lambda: value)"


def watched(chip="original", **settings):
    bench = Bench(1, uptime_at_boot_us=UPTIME_US, **settings)
    bench.allocations = HeapWatch(bench).found
    return PoweredToy(pico=bench, chip=chip, may_crash=True)


def hard_handlers(toy):
    hard = {source: handler for source, (handler, is_hard) in toy.pico.handlers.items() if is_hard}
    return {pin.number: handler for pin, handler in hard.items() if isinstance(pin, Pin)}


def rattle(toy, seed):
    """Spikes, bounces and presses on every wire that interrupts, some while no task can run."""
    random, wires = Random(seed), list(hard_handlers(toy))
    for count in range(300):
        if count % 100 == 0:
            toy.pico.stall(900)
        toy.pico.drive(random.choice(wires), random.choice((False, None)))
        toy.wait(random.choice((0, 0.02, 0.5, 3, 8, 12, 30)))
    for wire in wires:
        toy.pico.drive(wire, None)


@pytest.mark.parametrize("chip", ["original", None])
def test_no_hard_interrupt_allocates(chip):
    # Decoding the built-in voice is slow, and no interrupt's work.
    toy = watched(chip=chip, built_in_voice=bool(chip))
    toy.bounce_ms = (0.2, 0.5, 2, 3)
    toy.pick(STAR_WARS).solo(2)
    toy.next_playback()
    assert len(hard_handlers(toy)) >= 8
    rattle(toy, 1)
    toy.power_cycle().hear("Select game.")
    rattle(toy, 2)
    toy.wait(200_000)
    toy.repeat([0, 1], NABOO)
    assert (toy.pico.allocations, toy.pico.crashes) == ([], [])


def plant_in(firmware, code):
    """Start the handler with every plant, each of which runs only when it is named."""
    path = firmware / Path(code.co_filename).relative_to(FIRMWARE)
    tree = ast.parse(path.read_text("utf-8"))
    plants = [f"if planted == {what!r}: {plant}" for what, plant in PLANTS.items()]
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            node.body[:0] = ast.parse("\n".join(plants)).body
    path.write_text(ast.unparse(tree), "utf-8")


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """A copy of the firmware with plants in each handler, and a wire for each handler's name."""
    firmware = shutil.copytree(FIRMWARE, tmp_path_factory.mktemp("planted") / "firmware")
    toy = watched()
    toy.wait(4000)
    wires = {handler.__code__: wire for wire, handler in hard_handlers(toy).items()}
    assert wires
    for code in wires:
        plant_in(firmware, code)
    return firmware, {code.co_name: wire for code, wire in wires.items()}


@pytest.mark.parametrize("what", PLANTS)
def test_an_allocation_planted_in_each_real_handler_is_found(planted, what):
    firmware, wires = planted
    for handler, wire in wires.items():
        toy = watched(firmware=firmware)
        names = toy.pico.importer.builtins
        names.update(planted=None, seven=7, some_pin=toy.pico.importer.load("machine").Pin(25))
        names["exec"](compile_source(HELPER, "", "exec", toy.pico.importer.rewrites), scope := {})
        toy.wait(4000)
        names.update(planted=what, helper=scope["helper"])
        for level in (False, True):
            toy.pico.drive(wire, level)
        culprit = "helper" if what == "a closure" else handler
        assert toy.pico.allocations[0].endswith(f": {culprit} allocates {what}")
