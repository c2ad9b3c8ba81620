"""A mistake in a builder's file, and where it is."""

import difflib
import linecache
import traceback
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from simon_tools.common.importer import FIRMWARE
from simon_tools.common.text import printable
from simon_tools.sim.bench.errors import CtrlC, SpinningError, UnmodelledError

_NEVER_WAITS = "the toy hangs here. To wait, or in a long loop, use `await station.pause(ms)`"
# What to write for the names that are missed most.
_INSTEAD = {
    "bit_length": "len(bin(n)) - 2",
    "capitalize title": "text[:1].upper() + text[1:]",
    "casefold": "lower()",
    "choices": "[chance.one_of(items) for _ in range(count)]",
    "isalnum isdecimal isnumeric": "isalpha() or isdigit()",
    "ljust rjust zfill": 'an f-string, as in f"{text:<5}" or f"{number:03}"',
    "monotonic perf_counter": "station.now()",
    "removeprefix removesuffix": "a slice",
    "sample shuffle": "chance.shuffled(items), which returns a new list",
    "Counter defaultdict": "a dict, with get() or setdefault()",
    "FileNotFoundError": "OSError",
    "__init__": "super().__init__(...)",
    "format": "an f-string",
}


@dataclass(frozen=True)
class Script:
    """One of the builder's Python files."""

    path: Path  # on the PC
    text: str


@dataclass
class Mistake(Exception):
    script: Script
    line: int | None
    cause: str

    @property
    def brief(self) -> str:
        return self._in_words(self.script.path.name)

    def __str__(self) -> str:
        quoted = self.script.text.split("\n")[self.line - 1 : self.line] if self.line else []
        return "\n    ".join([self._in_words(self.script.path), *map(printable, quoted)]).rstrip()

    def _in_words(self, file: Path | str) -> str:
        place = f"{file}, line {self.line}" if self.line else file
        return printable(f"{place}: {self.cause}")


def escapes_recovery(error: BaseException) -> bool:
    """Whether a game may have stopped the toy with it: the firmware outlives only an Exception.

    The bench's own complaints are of this kind. KeyboardInterrupt is the host's.
    """
    return not isinstance(error, Exception | KeyboardInterrupt)


def mistake_of(error: BaseException, scripts: Mapping[str, Script], key: str) -> Mistake | None:
    """At the innermost of the builder's lines, or else in the game `key`, if that is theirs.

    `scripts` are by their paths on the Pico.
    """
    for file, line in reversed([(key, None), *_places(error)]):
        if script := scripts.get(file.lstrip("/")):
            return Mistake(script, line, cause_of(error))
    return None


def mistake_in_firmware(error: BaseException) -> Mistake:
    """At the firmware's innermost line."""
    places = [(Path(file), line) for file, line in _places(error)]
    in_firmware = [place for place in places if place[0].is_relative_to(FIRMWARE)]
    path, line = (in_firmware or places)[-1]
    return Mistake(Script(path, "".join(linecache.getlines(str(path)))), line, cause_of(error))


def _places(error: BaseException) -> list[tuple[str, int | None]]:
    """Files and lines, from the outermost call inwards."""
    calls = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        return [*calls, (error.filename or "", error.lineno)]
    return list(calls)


def cause_of(error: BaseException) -> str:
    if isinstance(error, CtrlC | SpinningError):  # the first is the watchdog's
        return _NEVER_WAITS
    if isinstance(error, UnmodelledError):
        return f"this cannot run on a PC: {error}"
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    words = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, AttributeError | ImportError | NameError) and error.name:
        others = dir(error.obj) if isinstance(error, AttributeError) else []
        return words + advice_for(error.name.rpartition(".")[2], others)
    return words


def advice_for(name: str, others: Iterable[str]) -> str:
    """For a name that does not exist, among `others` that do. It follows a sentence."""
    for missed, instead in _INSTEAD.items():
        if name in missed.split():
            return f". Use {instead}"
    return "".join(f". Did you mean {n}?" for n in difflib.get_close_matches(name, others, 1, 0.7))
