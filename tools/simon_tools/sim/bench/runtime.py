"""One run of MicroPython: its built-in names, its modules, and imports along `sys.path`."""

import builtins
import sys
from collections.abc import Callable, Generator, Mapping
from functools import partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NoReturn

from simon_tools.common import facts, wiring_file
from simon_tools.common.importer import FIRMWARE, Importer, Source, compile_source
from simon_tools.sim.bench import names, streams, viper
from simon_tools.sim.bench.errors import CtrlC, UnmodelledError
from simon_tools.sim.bench.hardware.mcu import Mcu
from simon_tools.sim.bench.modules import coordination, data, machine, system, ticks
from simon_tools.sim.bench.modules.scheduler import Loop
from simon_tools.sim.bench.mount import FOLDER, Mount
from simon_tools.sim.bench.strict import hooks
from simon_tools.sim.bench.strict.budget import HOOK

_BUILTINS = [name for name in dir(builtins) if name in names.OF_MODULES["builtins"]]
# A file can take the place of any other built-in module.
_FIXED = {"builtins", "cmath", "gc", "math", "micropython", "sys", "uctypes"}
_FROZEN = {"asyncio", "rp2"}


def _module(name: str, contents: Mapping[str, Any]) -> ModuleType:
    def missing(attribute: str) -> None:
        if attribute in names.OF_MODULES[name] and not attribute.startswith("__"):
            raise UnmodelledError(f"a Pico has {name}.{attribute}, but the bench has not")
        raise AttributeError(f"'module' object has no attribute '{attribute}'")

    module = ModuleType(name)
    vars(module).update(contents, __getattr__=missing)
    return module


def _input(_prompt: str = "") -> NoReturn:
    """On a Pico it would hang the toy, so a game that calls it is broken there too."""
    raise RuntimeError("the toy has no keyboard for input(). Use `await station.next_press()`")


def _await_by_iterating(self: Any) -> Generator[Any, Any, Any]:
    return (yield from self.__iter__())


def _build_class(*arguments: Any) -> Any:
    """MicroPython awaits an object through its `__iter__`."""
    made = builtins.__build_class__(*arguments)
    if "__iter__" in vars(made):
        made.__await__ = _await_by_iterating
    return made


def _random(seed: int) -> dict[str, Any]:
    random = Importer(root=Path(__file__).parent).load("seeded_random")
    random.seed(seed)
    return {name: value for name, value in vars(random).items() if name[0].islower()}


class Runtime(Importer):
    """The firmware's folder stands for the same files at the top of the flash."""

    def __init__(self, mcu: Mcu, mount: Mount, firmware: Path, seed: int) -> None:
        super().__init__(None, firmware, (viper.rewrite,))
        cpu, random = mcu.cpu, _random(seed)
        self._mount = mount
        self._loop = Loop(cpu)
        self.builtins = {
            **{name: getattr(builtins, name) for name in _BUILTINS if name[0] != "_"},
            "KeyboardInterrupt": CtrlC,
            **viper.builtins(mcu.memory),
            "__build_class__": _build_class,
            "__import__": self._import,
            HOOK: hooks.Hooks(cpu),
            "compile": self._compile,
            "const": lambda value: value,  # MicroPython's compiler knows it without an import
            "eval": partial(self._evaluate, "eval"),
            "exec": partial(self._evaluate, "exec"),
            "input": _input,
            "open": mount.open,
        }
        self._makers: dict[str, Callable[[], Mapping[str, Any]]] = {
            **{name: contents.copy for name, contents in data.MODULES.items()},
            "asyncio": lambda: coordination.asyncio(self._loop),
            "gc": lambda: system.gc(cpu),
            "io": lambda: {**streams.IO, "open": mount.open},
            "machine": lambda: machine.machine(mcu),
            "micropython": lambda: system.micropython(cpu),
            "os": lambda: system.os(cpu, mount, random["getrandbits"]),
            "random": lambda: random,
            "rp2": lambda: {"DMA": mcu.claim_dma},
            "sys": lambda: system.sys(cpu, self.modules),
            "time": lambda: ticks.time(mcu),
            "uctypes": lambda: system.uctypes(mcu.memory),
        }
        self._stock: dict[str, Any] = {"builtins": type("module", (), {})()}
        self._stock["builtins"].__dict__ = self.builtins  # so that a name can be overridden

    def unwind(self) -> None:
        self._mount.is_mounted = False
        self._loop.cpu.stop(self._loop.shut_down)

    def _load_top(self, name: str) -> Any:
        for folder in () if name in _FIXED else self._stock_module("sys").path:
            if folder == ".frozen":
                if name in _FROZEN:
                    break
            elif source := self._find(f"{folder.rstrip('/')}/{name}" if folder else name):
                return self._execute(name, source)
        for known in (name, name.removeprefix("u")):  # `utime` is `time`
            if known in self._makers or known in self._stock:
                return self._stock_module(known)
            if known in names.OF_MODULES:
                raise UnmodelledError(f"a Pico has the module {known}, but the bench has not")
        return self._execute(name, None)

    def _stock_module(self, name: str) -> Any:
        if name not in self._stock:
            self._stock[name] = _module(name, self._makers[name]())
        return self._stock[name]

    def _find(self, stem: str) -> Source | None:
        mount = self._mount
        path = mount.resolve(stem)
        if path == "simon/wiring" and self._root == FIRMWARE:  # as a Pico gets it
            file = "simon/wiring.py"
            return Source(compile_source(wiring_file.as_source(facts.wiring), file), file, None)
        if source := super()._find(path):
            return source
        folder = stem if mount.kind(stem) == FOLDER else None
        file = f"{stem}/__init__" if folder else stem
        if mount.kind(file + ".py"):
            text = mount.read(file + ".py")
        elif mount.kind(file + ".mpy"):
            raise UnmodelledError(f"the bench cannot run {file}.mpy: give it the .py file")
        elif folder:
            text = b""
        else:
            return None
        return Source(self._compile(text, file + ".py", "exec"), file + ".py", folder)

    def _compile(self, text: str | bytes, name: str, mode: str) -> CodeType:
        return compile_source(text, name, mode, (*self.rewrites, hooks.rewrite))

    def _evaluate(self, mode: str, code: Any, scope: Any = None, local_scope: Any = None) -> Any:
        if not isinstance(code, CodeType):
            code = self._compile(code, "<string>", mode)
        if scope is None:
            frame = sys._getframe()
            while frame.f_back and frame.f_builtins is not self.builtins:
                frame = frame.f_back
            scope = frame.f_globals
        scope.setdefault("__builtins__", self.builtins)
        scope.setdefault("__name__", "__main__")  # CPython can define no class without it
        result = eval(code, scope, local_scope)
        return result if mode == "eval" else None
