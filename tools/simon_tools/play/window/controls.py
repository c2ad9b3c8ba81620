"""Turns the window's events into presses, moves on the board, and commands."""

import sys
from collections.abc import Hashable

import pygame
from pygame import Event

from simon_tools.common.palette import Point
from simon_tools.play.commands import RULES
from simon_tools.play.live_toy import LiveToy
from simon_tools.play.rule_book import Rules
from simon_tools.play.seating import SEATS
from simon_tools.play.window.controllers import KEY_OF_CONTROL, Controllers
from simon_tools.play.window.pages import LINE
from simon_tools.play.window.scene import Scene

_STEPS = {"left": -1, "up": -1, "right": 1, "down": 1, "tab": 1}  # through the moves on offer
_SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI
_BUTTON_OF_SCANCODE = {getattr(pygame, f"KSCAN_{seat.key}"): seat.button for seat in SEATS}
_SCANCODES = 512


def key_legends() -> dict[int, str]:
    """What is printed on each button's key. One for another alphabet has US letters too."""
    # pygame has no call for this, but its table of keys is read through the layout.
    scancode_of = pygame.key.ScancodeWrapper(range(_SCANCODES))  # type: ignore[arg-type]
    letters = {int(scancode_of[code]): chr(code) for code in range(ord("!"), ord("~") + 1)}
    legends = {seat.button: seat.key for seat in SEATS}
    return legends | {
        button: letters[scancode].upper()
        for scancode, button in _BUTTON_OF_SCANCODE.items()
        if scancode in letters
    }


class Controls:
    def __init__(self, toy: LiveToy, scene: Scene, window: pygame.Window) -> None:
        self._toy = toy
        self._scene = scene
        self._commands = scene.commands
        self._window = window
        self._controllers = Controllers()
        self._pointers: dict[Hashable, Point] = {}  # those that are down
        self._is_fullscreen = False
        self._label_buttons()

    def handle(self, event: Event) -> None:
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self._commands.close()
            case pygame.WINDOWFOCUSLOST:
                self._toy.lift_all()
                self._pointers.clear()
            case pygame.KEYMAPCHANGED:
                self._label_buttons()
            case pygame.KEYDOWN:
                self._key_down(event)
            case pygame.KEYUP:
                self._toy.lift(event.scancode)
            case pygame.MOUSEWHEEL:
                self._commands.scrolled -= event.precise_y
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEMOTION | pygame.MOUSEBUTTONUP:
                if not event.touch:  # a touch comes as a finger too
                    self._mouse(event)
            case pygame.FINGERDOWN | pygame.FINGERMOTION | pygame.FINGERUP:
                if sys.platform != "darwin":  # where a finger is one that rests on the trackpad
                    point = event.x * self._scene.stage.size[0], event.y * self._scene.stage.size[1]
                    self._point(("touch", event.touch_id, event.finger_id), event.type, point)
            case pygame.JOYDEVICEADDED:
                self._controllers.add(event.device_index)
                self._label_buttons()
            case pygame.JOYDEVICEREMOVED:
                for finger in self._controllers.remove(event.instance_id):
                    self._toy.lift(finger)
                self._label_buttons()
            case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP if not self._is_unmapped(event):
                pass  # it comes as a controller's button too
            case pygame.CONTROLLERBUTTONDOWN if event.button in KEY_OF_CONTROL:
                self._command(KEY_OF_CONTROL[event.button])
            case pygame.CONTROLLERBUTTONDOWN | pygame.JOYBUTTONDOWN:
                finger = event.instance_id, event.button
                self._press(finger, self._controllers.button(*finger))
            case pygame.CONTROLLERBUTTONUP | pygame.JOYBUTTONUP:
                self._toy.lift((event.instance_id, event.button))

    def _is_unmapped(self, event: Event) -> bool:
        return event.instance_id in self._controllers.unmapped

    def _key_down(self, event: Event) -> None:
        if event.key == pygame.K_c and event.mod & pygame.KMOD_CTRL:
            self._toy.quit()
        elif event.mod & _SHORTCUT:
            return
        elif event.scancode in _BUTTON_OF_SCANCODE:
            self._press(event.scancode, _BUTTON_OF_SCANCODE[event.scancode])
        else:
            self._command(pygame.key.name(event.key).replace("enter", "return"))

    def _command(self, key: str) -> None:
        if key == "f11":
            self._is_fullscreen = not self._is_fullscreen
            if self._is_fullscreen:
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()
        elif key in _STEPS and not self._commands.is_paused:
            self._scene.table.step_focus(_STEPS[key])
        elif key in ("return", "space") and not self._commands.is_paused:
            self._scene.table.confirm()
        else:
            self._commands.obey(key)

    def _mouse(self, event: Event) -> None:
        density = self._scene.stage.size[0] / self._window.size[0]  # 2 on a Retina screen
        point = event.pos[0] * density, event.pos[1] * density
        if event.type == pygame.MOUSEMOTION or event.button == pygame.BUTTON_LEFT:
            self._point("mouse", event.type, point)
        elif event.button == pygame.BUTTON_RIGHT and event.type == pygame.MOUSEBUTTONDOWN:
            button = self._scene.button_at(point)
            self._press(("latch", button), None if self._toy.is_down(("latch", button)) else button)

    def _point(self, pointer: Hashable, event_type: int, point: Point) -> None:
        scene, commands = self._scene, self._commands
        if event_type in (pygame.MOUSEBUTTONDOWN, pygame.FINGERDOWN):
            self._pointer_down(pointer, point)
        elif event_type in (pygame.MOUSEBUTTONUP, pygame.FINGERUP):
            self._pointers.pop(pointer, None)
            self._toy.lift(pointer)
        elif pointer in self._pointers:
            commands.scrolled += (self._pointers[pointer][1] - point[1]) / scene.stage.unit / LINE
            self._pointers[pointer] = point
            self._press(pointer, None if commands.is_paused else scene.button_at(point))
        elif not commands.is_paused and (space := scene.space_at(point)):
            scene.table.point_at(space)

    def _pointer_down(self, pointer: Hashable, point: Point) -> None:
        scene, commands, link = self._scene, self._commands, self._scene.link_at(point)
        if isinstance(link, Rules):
            commands.rules, commands.scrolled = link, 0
        elif isinstance(link, str):
            commands.obey(link)
        elif commands.is_paused and commands.page != RULES:
            commands.obey("escape")
        elif not commands.is_paused and (space := scene.space_at(point)):
            scene.table.click(space)
        else:
            self._pointers[pointer] = point
            self._press(pointer, scene.button_at(point))

    def _press(self, finger: Hashable, button: int | None) -> None:
        if button is not None and self._commands.asking:
            self._commands.obey("escape")  # a controller has no Esc
        elif button is None or self._commands.is_paused:
            self._toy.lift(finger)
        else:
            self._toy.press(finger, button)

    def _label_buttons(self) -> None:
        self._toy.notices["controllers"] = self._controllers.notice
        letters = self._controllers.legends()
        self._scene.legends = {b: (key, letters.get(b, "")) for b, key in key_legends().items()}
