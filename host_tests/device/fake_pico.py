"""Stands in for mpremote's transport: what is sent runs on the bench, over a real littlefs."""

import binascii
import builtins
import hashlib
import io
import traceback
from contextlib import suppress
from functools import cache, partial, wraps
from pathlib import PurePosixPath
from types import SimpleNamespace

from littlefs import LittleFSError
from mpremote.transport import TransportError

from simon_tools.common.facts import spare_copy
from simon_tools.common.littlefs import BLOCK_SIZE, new_littlefs
from simon_tools.sim.bench.bench import Bench
from simon_tools.sim.bench.flash import Blocks

PORT = "/dev/ttyFAKE0"
_FOLDER, _FILE = 0x4000, 0x8000
_compile = cache(partial(compile, filename="<stdin>", mode="exec"))


def _with_os_errors(function):
    @wraps(function)
    def call(*arguments):
        try:
            return function(*(a.decode() if isinstance(a, bytes) else a for a in arguments))
        except LittleFSError as error:
            raise OSError(-error.code) from None

    return call


class FakePico:
    def __init__(self, files=None, flash=None, blocks=64, model="pico"):
        self.blocks = Blocks(flash or b"\xff" * (blocks * BLOCK_SIZE))
        self.littlefs = new_littlefs(len(self.blocks.buffer) // BLOCK_SIZE, self.blocks)
        self.put(files or {})
        self.bench = Bench(model=model)
        self.implementation = SimpleNamespace(
            name="micropython", version=(1, 27, 0, ""), _machine=self.bench.model.name, _mpy=0x1306
        )
        self.platform = "rp2"
        self.serial = SimpleNamespace(write=self._typed, close=self._close)
        self.on_command = lambda source: source  # may change it, or raise
        self.commands = []
        self.interrupts_to_swallow = 0
        self.is_stopped = self.is_open = False
        self._work = None

    def put(self, files):
        for name, contents in files.items():
            self.littlefs.makedirs(str(PurePosixPath("/", name).parent), exist_ok=True)
            with self.littlefs.open(name, "wb") as file:
                file.write(contents)

    @property
    def files(self):
        found = {}
        for folder, _, names in self.littlefs.walk("/"):
            for path in (str(PurePosixPath(folder, name)) for name in names):
                with self.littlefs.open(path, "rb") as file:
                    found[path.lstrip("/")] = file.read()
        return found

    def open(self, _port):
        self.is_open = True
        return self

    def enter_raw_repl(self, soft_reset, timeout_overall):
        if self.interrupts_to_swallow:
            self.interrupts_to_swallow -= 1
            print(b"what mpremote did not expect")
            raise TransportError("could not enter raw repl")
        self.is_stopped = True
        if soft_reset or not self.bench.is_running:
            self.bench.power_on(self._repl)
        if soft_reset and b"while True" in self.files.get("boot.py", b""):
            raise TransportError("could not enter raw repl")

    def exec_raw(self, source, timeout):
        self.commands.append(source)
        self._work = self.on_command(source)
        self._output, self._complaint = io.StringIO(), ""
        deadline = self.bench.now_us + timeout * 10**6
        while self._work is not None:
            assert self.bench.now_us < deadline, "mpremote would have given up"
            self.bench.run_until(deadline)
        return self._output.getvalue().encode(), self._complaint.encode()

    def exit_raw_repl(self):
        pass

    def read_until(self, _count, ending, timeout_overall):
        return ending

    def _typed(self, data):
        self.is_stopped = self.is_stopped and data != b"\x04"
        if not self.is_stopped:
            with suppress(LittleFSError, FileNotFoundError):  # as the toy does when it starts
                self.littlefs.remove(spare_copy.DRAG_MARKER)

    def _close(self):
        self.is_open = False

    def _repl(self, importer):
        modules = {
            "binascii": binascii,
            "hashlib": hashlib,
            "machine": importer.load("machine"),
            "os": self._os(),
            "sys": SimpleNamespace(
                implementation=self.implementation, platform=self.platform, path=[], modules={}
            ),
            "time": importer.load("time"),
        }

        def load(name, *_):
            if name == "wiring":  # from its source: the bench runs nothing compiled
                exec(self.files["simon/wiring.py"], vars(wiring := SimpleNamespace()))
                return wiring
            return modules.get(name) or importer.load(name)

        changed = {
            "__import__": load,
            "open": _with_os_errors(self._open_file),
            "print": lambda text: print(text, file=self._output),
        }
        namespace = {"__builtins__": vars(builtins) | changed}
        while True:
            try:
                _with_os_errors(exec)(_compile(self._work), namespace)
            except Exception:
                self._complaint = traceback.format_exc()
            self._work = None
            self.bench.pause()
            while self._work is None:
                self.bench.block(1000)

    def _open_file(self, path, mode):
        try:
            return self.littlefs.open(path, mode)
        except (LittleFSError, FileNotFoundError):
            if mode != "ab":  # which creates the file in MicroPython, but not in this library
                raise
            return self.littlefs.open(path, "wb")

    def _os(self):
        littlefs = self.littlefs

        def kind(entry):
            return _FOLDER if entry.type == entry.TYPE_DIR else _FILE

        def stat(path):
            entry = littlefs.stat(path)
            return kind(entry), 0, 0, 0, 0, 0, entry.size

        blocks = len(self.blocks.buffer) // BLOCK_SIZE
        functions = {
            "chdir": lambda _: None,
            "uname": lambda: SimpleNamespace(machine=self.bench.model.name),
            "stat": stat,
            "statvfs": lambda _: (0, 0, blocks, blocks - littlefs.used_block_count),
            "ilistdir": lambda path: [
                (each.name.encode(), kind(each), 0, each.size)
                for each in littlefs.scandir(path.removeprefix("."))
            ],
            **{
                name: getattr(littlefs, name)
                for name in ("listdir", "mkdir", "remove", "rename", "rmdir")
            },
        }
        return SimpleNamespace(**{name: _with_os_errors(f) for name, f in functions.items()})
