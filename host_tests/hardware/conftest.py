import sys
from pathlib import Path

import pytest

# The hardware's tools are not part of the installed package.
sys.path.insert(0, str(Path(__file__).parents[2] / "hardware"))

from simon_hardware import netlist
from simon_hardware.board import load_board


@pytest.fixture(scope="session")
def parts():
    return netlist.load()


@pytest.fixture(scope="session")
def board():
    return load_board()
