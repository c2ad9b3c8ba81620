"""Through SDL's virtual controllers, which send the same events as real ones."""

import ctypes
from pathlib import Path

import pygame
import pytest

from simon_tools.play.captions import Captions
from simon_tools.play.window.controls import Controls
from simon_tools.play.window.scene import Scene

UNKNOWN, GAME_CONTROLLER = 0, 1
AXES, BUTTONS, HATS = 6, 15, 0


@pytest.fixture
def sdl(monkeypatch, small_window):
    maps = Path("/proc/self/maps")
    loaded = (
        [word for word in maps.read_text().split() if "libSDL2-" in word] if maps.exists() else []
    )
    if not loaded:
        pytest.skip("pygame's own SDL can be found only on Linux")
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    library = ctypes.CDLL(loaded[0])
    library.SDL_JoystickOpen.restype = ctypes.c_void_p
    yield library
    for index in reversed(range(library.SDL_NumJoysticks())):
        library.SDL_JoystickDetachVirtual(index)


@pytest.fixture
def scene(toy):
    return Scene(toy)


@pytest.fixture
def held(toy, sdl, scene, small_window):
    controls = Controls(toy, scene, small_window)
    if pygame.joystick.get_count():
        pytest.skip("a real controller is plugged in")

    def held():
        for event in pygame.event.get():
            controls.handle(event)
        toy.rig.wait(100)
        return toy.held

    return held


def test_two_controllers_take_a_pad_each_and_one_unplugged_lets_go(sdl, scene, held):
    indices = [sdl.SDL_JoystickAttachVirtual(GAME_CONTROLLER, AXES, BUTTONS, HATS) for _ in "ab"]
    first, second = (ctypes.c_void_p(sdl.SDL_JoystickOpen(index)) for index in indices)
    assert held() == set()
    sdl.SDL_JoystickSetVirtualButton(first, pygame.CONTROLLER_BUTTON_B, 1)
    sdl.SDL_JoystickSetVirtualButton(second, pygame.CONTROLLER_BUTTON_X, 1)
    assert held() == {1, 7}
    assert scene.legends[7] == ("I", "X")
    sdl.SDL_JoystickDetachVirtual(indices[1])
    assert held() == {1}
    assert scene.legends[7] == ("I", "")
    sdl.SDL_JoystickSetVirtualButton(first, pygame.CONTROLLER_BUTTON_B, 0)
    assert held() == set()


def test_a_controller_with_no_mapping_plays_by_its_first_four_buttons(toy, sdl, scene, held):
    sdl.SDL_JoystickAttachVirtual(UNKNOWN, 3, 0, 0)  # a sensor, which takes no pad
    index = sdl.SDL_JoystickAttachVirtual(UNKNOWN, 2, 10, HATS)
    assert not sdl.SDL_IsGameController(index)
    stick = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
    assert held() == set()
    assert "buttons 1 to 4 are green" in Captions(toy).notice
    for control in (2, 6):
        sdl.SDL_JoystickSetVirtualButton(stick, control, 1)
    assert (held(), scene.legends[3], scene.commands.page) == ({3}, ("S", "3"), None)
    sdl.SDL_JoystickSetVirtualButton(stick, 2, 0)
    assert held() == set()
    sdl.SDL_JoystickDetachVirtual(index)
    held()
    assert Captions(toy).notice == ""
