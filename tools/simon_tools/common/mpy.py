"""MicroPython's compiler."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

import mpy_cross

from simon_tools.common.errors import SimonError


@cache
def compile_module(text: str, name: str, processor: str = "armv6m") -> bytes:
    """`name` is the path that tracebacks will show."""
    with tempfile.TemporaryDirectory() as folder:
        source, compiled = Path(folder, "in.py"), Path(folder, "out.mpy")
        source.write_bytes(text.encode())
        options = f"-march={processor}", "-s", name, "-o", compiled
        process = mpy_cross.run(*options, source, stderr=subprocess.PIPE)
        _, complaint = process.communicate()
        if process.returncode:
            raise SimonError(f"MicroPython cannot compile {name}:\n{complaint.decode().strip()}")
        return compiled.read_bytes()
