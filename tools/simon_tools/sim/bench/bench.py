"""The virtual Pico: a processor, its peripherals and flash, and MicroPython to run on them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from simon_tools.common.facts import voice_file
from simon_tools.common.importer import FIRMWARE, Importer
from simon_tools.sim.bench.errors import CtrlC
from simon_tools.sim.bench.flash import Flash, LittleFlash
from simon_tools.sim.bench.hardware.mcu import Mcu
from simon_tools.sim.bench.model import MODELS
from simon_tools.sim.bench.mount import Mount
from simon_tools.sim.bench.processor import Processor
from simon_tools.sim.bench.runtime import Runtime
from simon_tools.voice import pack_cache

_UART_BUFFER = 256

Program = Callable[[Importer], object]


class Bench(Processor):
    def __init__(
        self,
        seed: int = 0,
        flash: Flash | None = None,
        uptime_at_boot_us: int = 0,
        firmware: Path = FIRMWARE,
        files: Mapping[str, bytes] | None = None,
        built_in_voice: bool = True,
        model: str = "pico",
    ) -> None:
        """`files` lie on the flash by path, uncopied until they are changed. So does the pack's
        built-in voice, unless `files` has another or `built_in_voice` is False.
        """
        super().__init__(MODELS[model], uptime_at_boot_us)
        self.seed = seed  # of the next power-on
        self.flash = flash or LittleFlash()
        self.files = {} if files is None else files
        self._has_built_in_voice = built_in_voice and firmware == FIRMWARE
        self.boot_listeners: list[Callable[[Runtime], None]] = []  # before any code is loaded
        self.hardware = Mcu(self, self._watchdog_reset)
        self.importer = Importer()
        self._firmware_folder = firmware
        self._runtime: Runtime | None = None
        self._main: Program = Importer.run_main

    def power_on(self, program: Program = Importer.run_main) -> None:
        """Load the firmware afresh, and run `main.py` or the given program in its place."""
        self.cut_power()
        self._boot(program)

    def soft_reset(self, program: Program = Importer.run_main) -> None:
        """Start MicroPython afresh with the power left on, as Ctrl-D at the REPL does."""
        self.end_run()
        self.hardware.soft_reset()
        self._boot(program)

    def cut_power(self) -> None:
        self.end_run()
        self.hardware.soft_reset()  # with the next line, that ends all that it has planned
        self.hardware.watchdog.set_control(0)
        self.unsettled.clear()
        self.hardware = Mcu(self, self._watchdog_reset)
        self._report_reset()

    def end_run(self) -> None:
        """Unwind the firmware, unseen. Until then, CPython cannot free the bench."""
        runtime, self._runtime = self._runtime, None
        if runtime:
            runtime.unwind()

    def drive(self, gpio: int, level: bool | None) -> None:
        self.driven[gpio] = level
        self.hardware.pins[gpio].refresh()

    def receive(self, byte: int) -> None:
        received = self.hardware.received
        if received is not None and len(received) < _UART_BUFFER:
            if not received:  # or no task can be waiting for it
                self.wake()
            received.append(byte)

    def voice_files(self) -> dict[str, bytes]:
        return self._mount().voice_files()

    def _mount(self) -> Mount:
        voice = {voice_file.MAIN_FILE: pack_cache.voice_bin()} if self._has_built_in_voice else {}
        return Mount(self.flash, {**voice, **self.files})

    def _boot(self, program: Program) -> None:
        mount = self._mount()
        runtime = Runtime(self.hardware, mount, self._firmware_folder, self.seed)
        self.importer = self._runtime = runtime
        self._main = program
        self.seed += 1
        for listener in self.boot_listeners:
            listener(runtime)

        def run() -> None:
            with suppress(CtrlC, SystemExit):  # each leads to the REPL
                if self._firmware_folder == FIRMWARE:
                    runtime.load("simon.console.monitor").listeners.extend(self.monitor_listeners)
                program(runtime)

        self._start(run)

    def _watchdog_reset(self) -> None:
        scratch = self.hardware.watchdog.scratch
        self.cut_power()
        self.hardware.watchdog.scratch[:], self.hardware.watchdog.caused_reset = scratch, True
        self._boot(self._main)
