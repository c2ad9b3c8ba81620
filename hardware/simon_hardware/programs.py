"""Runs the programs that hardware/install-tools installs."""

import subprocess
from pathlib import Path

from simon_hardware import HardwareError


def run(*command: str | Path, stdin: str = "") -> str:
    """The command's output."""
    try:
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
    except FileNotFoundError:
        raise HardwareError(f"{command[0]} is missing: run hardware/install-tools.") from None
    if done.returncode:
        raise HardwareError(f"{command[0]} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout
