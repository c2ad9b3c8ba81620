import itertools
import math

import pygame
import pytest
from pygame import Event

from play.ways_in import answer, start_sorry, start_star_wars
from simon_tools.common.facts import layout, lines
from simon_tools.play.commands import CONTROLS
from simon_tools.play.live_toy import LiveToy
from simon_tools.play.seating import SEATS
from simon_tools.play.tabletop import Phase
from simon_tools.play.window import station
from simon_tools.play.window.board_view import STATION_PAD_SIDE, on_stage
from simon_tools.play.window.controls import Controls
from simon_tools.play.window.scene import Scene
from simon_tools.play.window.session import play_in_window
from simon_tools.sim.bench.bench import Bench
from simon_tools.sim.rig.senses import Words
from simon_tools.sorry import board

SEAT = {seat.button: seat for seat in SEATS}


class Desk:
    def __init__(self, toy, window):
        self.toy = toy
        toy.notices["test"] = "A notice."
        self.window = window
        self.surface = self.window.get_surface()
        self.scene = Scene(toy)
        self.controls = Controls(toy, self.scene, self.window)
        self.scene.draw(self.surface)

    def send(self, kind, **details):
        self.controls.handle(Event(kind, details))
        self.toy.rig.wait(100)

    def key(self, name, kind=pygame.KEYDOWN, mod=0):
        scancode = getattr(pygame, f"KSCAN_{name.upper()}")
        self.send(kind, scancode=scancode, key=getattr(pygame, f"K_{name}"), mod=mod)

    def mouse(self, kind, point, button=pygame.BUTTON_LEFT, touch=False):
        self.send(kind, pos=point, button=button, touch=touch)

    def over(self, button):
        return tuple(self.scene.station.pixel_at(station.button_center(SEAT[button])))

    def picture(self, afresh=False):
        self.scene.draw(self.surface, afresh)
        return pygame.surfarray.array3d(self.surface).astype(int)


@pytest.fixture
def desk(toy, small_window):
    return Desk(toy, small_window)


def test_keys_lie_as_their_buttons_do(desk):
    places = [desk.over(button) for button in range(8)]  # before a key picks the board game
    for keys in ("qwio", "askl"):
        points = []
        for key in keys:
            desk.key(key)
            (button,) = desk.toy.held
            assert desk.scene.legends[button][0] == key.upper()
            points.append(places[button])
            desk.key(key, pygame.KEYUP)
        assert points == sorted(points)
        assert {y < 143 for _, y in points} == {keys == "qwio"}


def test_a_shortcut_presses_nothing_and_ctrl_c_quits(desk):
    desk.key("q", mod=pygame.KMOD_LALT)
    assert (desk.toy.held, desk.toy.is_wanted) == (set(), True)
    desk.key("c", mod=pygame.KMOD_LCTRL)
    assert not desk.toy.is_wanted


def test_the_mouse_rolls_and_latches_until_focus_is_lost(desk):
    desk.mouse(pygame.MOUSEMOTION, desk.over(0))
    assert not desk.toy.held
    desk.mouse(pygame.MOUSEBUTTONDOWN, desk.over(0))
    desk.mouse(pygame.MOUSEMOTION, desk.over(1))
    desk.mouse(pygame.MOUSEBUTTONDOWN, desk.over(7), pygame.BUTTON_RIGHT)
    desk.mouse(pygame.MOUSEBUTTONUP, desk.over(7), pygame.BUTTON_RIGHT)
    assert desk.toy.held == {1, 7}
    desk.send(pygame.WINDOWFOCUSLOST)
    desk.mouse(pygame.MOUSEMOTION, desk.over(2))
    assert not desk.toy.held


def test_each_touch_holds_its_own_button(desk, monkeypatch):
    monkeypatch.setattr("simon_tools.play.window.controls.sys.platform", "linux")
    for finger, button in enumerate((2, 5)):
        x, y = desk.over(button)
        desk.send(pygame.FINGERDOWN, touch_id=1, finger_id=finger, x=x / 480, y=y / 300)
    desk.mouse(pygame.MOUSEBUTTONDOWN, desk.over(2), touch=True)
    assert desk.toy.held == {2, 5}
    desk.send(pygame.FINGERUP, touch_id=1, finger_id=0, x=0, y=0)
    assert desk.toy.held == {5}


def test_help_takes_the_keys_and_esc_closes_it_first(desk):
    before = desk.picture()
    desk.key("F2")
    desk.mouse(pygame.MOUSEBUTTONDOWN, desk.scene.stage.pixel_at((152, 250)))  # the fifth tab
    desk.mouse(pygame.MOUSEBUTTONUP, (0, 0))
    top = desk.picture()
    assert top.mean() > before.mean() + 50  # a white page
    desk.key("q")
    desk.key("DOWN")
    assert not desk.toy.held
    assert (desk.picture() != top)[:, :280].mean() > 0.05
    desk.mouse(pygame.MOUSEBUTTONDOWN, desk.scene.stage.pixel_at((1012, 724)))
    assert desk.scene.commands.page == CONTROLS
    assert desk.picture().mean() < top.mean() - 50
    desk.key("ESCAPE")
    assert (desk.scene.commands.page, desk.toy.is_wanted) == (None, True)
    desk.key("ESCAPE")
    assert not desk.toy.is_wanted


def test_a_lit_button_shines_and_a_still_picture_is_not_redrawn(desk):
    desk.toy.rig.next_line("Challenge Simon.")
    desk.toy.rig.wait(50)
    picture = desk.picture()
    brightness = [picture[int(x) - 24, int(y)].max() for x, y in map(desk.over, range(8))]
    assert [value > 200 for value in brightness] == [button == 1 for button in range(8)]
    desk.toy.rig.wait(200)
    desk.picture()
    assert not desk.scene.is_moving
    assert not desk.scene.draw(desk.surface)


def test_a_move_is_clicked_and_repainting_only_changes_leaves_no_trace(desk):
    rig, table = desk.toy.rig, desk.scene.table
    rig.next_line("Select game.")
    rig.tap(4, then_ms=500)
    desk.picture()
    rig.repeat([layout.GREEN, layout.RED], layout.NABOO)
    assert desk.scene.is_moving
    desk.picture()
    rig.wait_for(lambda: table.phase is Phase.PATTERN, step_ms=100)
    rig.senses.notice_words(Words(rig.now_us, lines.move(3), "chip"))
    desk.picture()
    start = board.START[layout.GREEN]
    desk.mouse(pygame.MOUSEBUTTONDOWN, desk.scene.board.pixel_at(on_stage(start.center)))
    assert board.ROUTE[layout.GREEN][3] in table.places.values()
    rig.senses.notice_words(Words(rig.now_us, lines.EXPLOSION, "chip"))
    rig.senses.notice_words(Words(rig.now_us, lines.MUSIC, "chip"))
    for _ in range(3):
        rig.wait(400)
        assert (desk.picture() == desk.picture(afresh=True)).all()


def test_the_toy_waits_while_help_is_open_and_closing_the_window_ends_the_session(
    desk, monkeypatch
):
    toy = LiveToy(Bench(), clock=itertools.count(step=0.01).__next__)
    f1 = Event(pygame.KEYDOWN, scancode=pygame.KSCAN_F1, key=pygame.K_F1, mod=0)
    nothing = Event(pygame.NOEVENT)
    events, times = [nothing, f1, nothing, nothing, f1, nothing, Event(pygame.QUIT)], []

    def wait(_ms):
        times.append(toy.seconds)
        return events.pop(0)

    monkeypatch.setattr(pygame.event, "wait", wait)
    play_in_window(toy, desk.window)
    assert times[0] < times[1] < times[2] == times[4] < times[6]


def test_a_window_too_small_for_anything_is_still_drawn(toy):
    assert Scene(toy).draw(pygame.Surface((30, 1)))


def test_the_station_covers_no_space_of_the_board():
    half_width, half_height = (side * STATION_PAD_SIDE / 2 for side in station.SIZE)
    for space in board.SPACES:
        x, y = map(abs, space.center)
        assert math.hypot(max(0, x - half_width), max(0, y - half_height)) > space.radius, space


def test_the_rules_open_at_the_game_being_played_and_every_page_differs(desk):
    answer(desk.toy, lines.SELECT_GAME, layout.BLUE)
    desk.key("F2")
    assert desk.scene.commands.rules.key == "ultimate"
    pages = set()
    for _ in range(9):
        pages.add(desk.picture()[130:450, 20:270].tobytes())
        desk.key("RIGHT")
    assert len(pages) == 8


@pytest.mark.parametrize("device", ["keyboard", "mouse", "touch", "controller"])
def test_more_and_the_way_back_are_in_reach_of(desk, device, monkeypatch):
    monkeypatch.setattr("simon_tools.play.window.controls.sys.platform", "linux")

    def follow(key):
        x, y = desk.scene.stage.pixel_at((880, 724))
        if device == "mouse":
            desk.mouse(pygame.MOUSEBUTTONDOWN, (x, y))
        elif device == "touch":
            desk.send(pygame.FINGERDOWN, touch_id=1, finger_id=0, x=x / 480, y=y / 300)
        elif device == "controller" and key == "BACKSPACE":  # More is any button, held
            stick = pygame.CONTROLLER_BUTTON_LEFTSTICK
            desk.send(pygame.CONTROLLERBUTTONDOWN, instance_id=0, button=stick)
        else:
            desk.key(key)
        desk.toy.rig.wait(2000)
        return desk.toy.state.question

    answer(desk.toy, lines.SELECT_GAME)
    assert follow("F3") == lines.MORE
    desk.toy.rig.tap(layout.YELLOW)
    start_star_wars(desk.toy)
    assert follow("BACKSPACE") == lines.SELECT_GAME


def test_a_board_game_is_thrown_away_only_after_a_question(desk):
    start_sorry(desk.toy)
    before = desk.picture()
    for key, then in (("ESCAPE", "ESCAPE"), ("BACKSPACE", "q")):
        desk.key(key)
        desk.key("SPACE")
        assert desk.scene.commands.is_paused
        assert (desk.picture() != before).any()
        desk.key(then)
        assert (desk.scene.commands.is_paused, desk.toy.is_wanted, desk.toy.held) == (
            False,
            True,
            set(),
        )
    desk.key("BACKSPACE")
    desk.mouse(pygame.MOUSEBUTTONDOWN, desk.scene.stage.pixel_at((752, 426)))
    desk.toy.rig.wait(2000)
    assert desk.scene.table.phase is Phase.PUT_AWAY
    start_sorry(desk.toy)
    desk.key("ESCAPE")
    desk.key("RETURN")
    assert not desk.toy.is_wanted


def test_closing_the_window_on_a_board_game_takes_a_second_click(desk):
    start_sorry(desk.toy)
    for is_wanted in (True, False):
        desk.send(pygame.WINDOWCLOSE)
        assert desk.toy.is_wanted == is_wanted
