import pygame
import pytest
from pygame._sdl2 import controller

from simon_tools.play.live_toy import LiveToy
from simon_tools.sim.bench.bench import Bench


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test here touches the user's records, screen or speakers."""
    monkeypatch.setenv("SIMON_STATION_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    return tmp_path / "data"


@pytest.fixture
def toy():
    """Just turned on. Its time passes through `toy.rig`, not by the wall clock."""
    return LiveToy(Bench(seed=7), clock=lambda: 0.0)


@pytest.fixture
def small_window():
    """The smallest, on no screen."""
    pygame.display.init()
    yield pygame.Window(size=(480, 300))
    controller.quit()  # pygame.quit leaves it, and a later test's controllers would send nothing
    pygame.quit()
