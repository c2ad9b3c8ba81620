"""Opens the window, and plays in it until it is closed."""

import math
import os
import time

import pygame

from simon_tools.common.facts import layout
from simon_tools.play.live_toy import LiveToy
from simon_tools.play.speakers import pause_speakers
from simon_tools.play.window.board_view import rocket
from simon_tools.play.window.controls import Controls
from simon_tools.play.window.scene import Scene
from simon_tools.play.window.stage import HEIGHT, SMALLEST_UNIT, WIDTH

_FRAME_S = 1 / 60
_STILL_FRAME_S = 0.1  # for what changes with no light, line or event
_REPAINT = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED)
_SDL_HINTS = {
    "SDL_VIDEODRIVER": "x11,wayland,cocoa,windows",  # others take over the screen, even from ssh
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # or Windows blurs it
    "SDL_QUIT_ON_LAST_WINDOW_CLOSE": "0",  # or one click asks to quit twice
}


def open_window() -> pygame.Window | None:
    """None where there is no display."""
    os.environ.update(_SDL_HINTS | os.environ)
    try:
        pygame.display.init()
    except pygame.error:
        return None
    if pygame.display.get_driver() == "x11":
        # Through OpenGL, a machine with no graphics card spends a core on copying.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    width, height = pygame.display.get_desktop_sizes()[0]
    zoom = 0.8 * min(width / WIDTH, height / HEIGHT)
    size = round(WIDTH * zoom), round(HEIGHT * zoom)
    window = pygame.Window("Simon Station", size, resizable=True, allow_high_dpi=True)
    window.minimum_size = round(WIDTH * SMALLEST_UNIT), round(HEIGHT * SMALLEST_UNIT)
    window.set_icon(rocket(layout.RED)(1.6))
    pygame.key.stop_text_input()  # or holding a letter offers its accents
    return window


def play_in_window(toy: LiveToy, window: pygame.Window) -> None:
    scene = Scene(toy)
    controls, commands = Controls(toy, scene, window), scene.commands
    events: list[pygame.Event] = []
    drawn = None
    while toy.is_wanted:
        began = time.monotonic()
        # Speech wakes this loop a hundred times a second, far too often to lay the scene out.
        moment = toy.rig.senses.lights, set(toy.held), toy.state.line, began // _STILL_FRAME_S
        if any(events) or scene.is_moving or moment != drawn:
            drawn = moment
            if scene.draw(window.get_surface(), afresh=any(e.type in _REPAINT for e in events)):
                window.flip()
        rest = toy.rest_seconds(commands.is_paused)
        if scene.is_moving and not commands.is_paused:
            rest = min(rest, began + _FRAME_S - time.monotonic())
        events = [pygame.event.wait(max(1, math.ceil(rest * 1000))), *pygame.event.get()]
        toy.catch_up(commands.is_paused)
        for event in events:
            controls.handle(event)
        toy.catch_up(commands.is_paused)  # so that a press sounds before the next picture is drawn
        pause_speakers(commands.is_paused)
