"""The real command on a virtual X display, or in tmux, with real key and mouse events."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import ImageGrab

from simon_tools.play.seating import SEATS
from simon_tools.play.window.stage import Stage

pytestmark = pytest.mark.display

PLAY = [sys.executable, "-m", "simon_tools", "play"]
KEY = {seat.button: seat.key.lower() for seat in SEATS}


def require(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    if missing:
        pytest.skip(f"DISPLAY TESTS SKIPPED. Install {', '.join(missing)}.")


def wait_for(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.03)
    return result


def xdotool(*arguments):
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=20, check=True).stdout


@pytest.fixture
def display(monkeypatch):
    require("Xvfb", "xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1000x625x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
            monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
            yield
        finally:
            server.terminate()


class Window:
    def __init__(self, process):
        self.process = process
        self.id = xdotool("search", "--sync", "--onlyvisible", "--pid", process.pid).strip()
        xdotool("windowmove", self.id, 0, 0, "windowfocus", "--sync", self.id)
        self.size = 800, 500
        wait_for(self.lights)  # the sweep, or the menu
        time.sleep(0.8)

    def pixels(self):
        return np.asarray(ImageGrab.grab(xdisplay=os.environ["DISPLAY"])).swapaxes(0, 1)

    def over(self, seat):
        """A bare spot on the button."""
        x = 140 + 598 * seat.pad + 198 * seat.column
        return tuple(map(round, Stage.filling(self.size).pixel_at((x, 245 + 198 * seat.row))))

    def lights(self):
        pixels = self.pixels()
        return {seat.button for seat in SEATS if pixels[self.over(seat)].max() > 235}

    def last_signal(self):
        """Of the next playback, once it is over."""
        wait_for(lambda: not self.lights())
        last, seen_at = wait_for(self.lights), time.monotonic()
        while (lit := self.lights()) or time.monotonic() < seen_at + 0.25:
            if lit:
                last, seen_at = lit, time.monotonic()
        return last

    def assert_ends_cleanly(self):
        output, _ = self.process.communicate(timeout=10)
        assert (self.process.returncode, output) == (0, "")


@pytest.fixture
def window(display):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(PLAY, stdin=subprocess.DEVNULL, **options) as process:
        try:
            yield Window(process)
        finally:
            process.kill()


def test_a_game_is_played_by_keys_and_mouse_and_esc_ends_it(window):
    xdotool("key", "q", "sleep", 0.3, "key", "q")
    wait_for(lambda: window.lights() == {2, 6})  # "No."
    xdotool("key", "a", "sleep", 0.3)
    sequence = []
    for _ in range(3):
        (button,) = window.last_signal()
        sequence.append(button)
        for button in sequence[:-1]:
            xdotool("key", KEY[button], "sleep", 0.1)
        seat = next(seat for seat in SEATS if seat.button == sequence[-1])
        xdotool("mousemove", *window.over(seat), "mousedown", 1)
        wait_for(lambda: window.lights() == {sequence[-1]}, seconds=2)
        time.sleep(0.5)
        assert window.lights() == {sequence[-1]}  # after a miss it would blink
        xdotool("mouseup", 1)
    xdotool("key", "Escape")
    window.assert_ends_cleanly()


def test_a_chord_of_keys_sets_the_volume_and_ctrl_c_saves_it(window, data_folder):
    xdotool("keydown", "w", "keydown", "s", "sleep", 1.6)
    window.process.send_signal(signal.SIGINT)
    window.assert_ends_cleanly()
    assert json.loads((data_folder / "saved.json").read_text())["volume"] == 8


def test_a_held_key_is_one_press_until_focus_is_lost_in_a_resized_window(window):
    window.size = 990, 420
    xdotool("windowsize", window.id, *window.size, "key", "q", "sleep", 1)  # to the levels
    xdotool("keydown", "l", "sleep", 1.5)
    assert 4 in window.lights()
    root = xdotool("search", "--maxdepth", 0, "--name", "").strip()
    xdotool("mousemove", 999, 624, "windowfocus", root)
    wait_for(lambda: window.lights() == {2, 6})  # the "No." of the next question
    window.process.terminate()
    window.assert_ends_cleanly()


def test_keys_are_named_after_the_layout(display):
    require("setxkbmap")
    subprocess.run(["setxkbmap", "fr"], check=True)
    program = (
        "from simon_tools.play.window import controls, session; window = session.open_window();"
        "print(*controls.key_legends().values(), sep='')"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "AZQSIOKL\n"


@pytest.mark.parametrize(
    ("encoding", "last_key"), [("utf-8", "Escape"), ("utf-8", "C-c"), ("latin-1", "Escape")]
)
def test_with_no_display_it_plays_in_the_terminal_and_leaves_it_as_found(
    tmp_path, monkeypatch, encoding, last_key
):
    require("tmux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "TMUX"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.delenv("SDL_VIDEODRIVER")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    monkeypatch.chdir(tmp_path)  # a socket's path has to be short

    def tmux(*arguments):
        command = ["tmux", "-u", "-S", "tmux", "-f", os.devnull, *arguments]
        return subprocess.check_output(command, encoding="utf-8")

    def see(words):
        wait_for(lambda: words in tmux("capture-pane", "-p"))

    script = (
        'trap : INT; was=$(stty -g); "$@"; echo "status $?"; '
        "[ $was = $(stty -g) ] && echo restored; read _"
    )
    tmux("new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", script, "sh", *PLAY)
    try:
        see("Select game.")
        tmux("send-keys", "Space", "q", "a")
        see("Softer.")
        tmux("send-keys", "Space", "Up", "é")  # the 2 of AZERTY
        see("Use the Force?")
        for stray in (["e9"], ["ff", "c3"], ["c3", "9f"], ["1b", "e9"]):  # mostly no UTF-8
            tmux("send-keys", "-H", *stray)
        tmux("send-keys", "?")
        see("CHALLENGE SIMON")
        tmux("send-keys", "Right")
        see("COUNTERATTACK SIMON")
        tmux("send-keys", "?", "BSpace")
        see("Select game.")
        tmux("send-keys", "m")
        see("Pilots")
        tmux("send-keys", last_key)
        see("status 0\nrestored")
    finally:
        tmux("kill-server")
