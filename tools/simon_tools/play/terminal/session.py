"""Plays in the terminal until Esc."""

import codecs
import locale
import sys

import blessed
from rich.align import Align
from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from simon_tools.common.errors import SimonError
from simon_tools.common.output import screen
from simon_tools.own_games.mistakes import Mistake
from simon_tools.play.captions import Captions
from simon_tools.play.commands import MENU, MORE, RULES, Commands
from simon_tools.play.live_toy import LiveToy
from simon_tools.play.speakers import pause_speakers
from simon_tools.play.terminal.screen import Picture, dialog, rules_page
from simon_tools.play.terminal.typist import Typist

_QUIT_KEYS = ("\x03", "\x04")  # Ctrl-C and Ctrl-D
_COMMANDS = {
    **dict.fromkeys(("?", "KEY_F1", "KEY_F2"), RULES),
    **dict.fromkeys(("m", "M", "KEY_F3"), MORE),
    **dict.fromkeys(("KEY_BACKSPACE", "KEY_DELETE"), MENU),  # terminals send either
    "KEY_ESCAPE": "escape",
}
_READING = {" ": "space", "KEY_ENTER": "return", "KEY_PGUP": "page up", "KEY_PGDOWN": "page down"}
_ESCAPE_DELAY_S = 0.05  # an arrow key also begins with Esc
_LOOK_ALIKES = dict(zip("▲●★■♥“”…·", '^o*#*""~-', strict=True))


class Interface:
    """What the terminal shows, and what each key does to it."""

    def __init__(self, toy: LiveToy) -> None:
        self._toy = toy
        self._typist = Typist(toy)
        self.commands = Commands(toy)

    def picture(self) -> Picture | list[Text]:
        commands, state = self.commands, self._toy.state
        if commands.is_paused:
            return dialog(commands.asking) if commands.asking else rules_page(commands)
        shortcut = "M more" if state.offers_more else "Backspace menu" * state.offers_leaving
        return Picture(Captions(self._toy), shortcut, self._typist.is_holding)

    def type(self, key: str) -> None:
        """A character, or blessed's name for a key that has none."""
        if key in _QUIT_KEYS:
            self._toy.quit()
        elif key in _COMMANDS:
            self._typist.let_go()
            self.commands.obey(_COMMANDS[key])
        elif self.commands.is_paused:
            self.commands.obey(_READING.get(key) or key.removeprefix("KEY_").lower())
        else:
            self._typist.type(key)


def _look_alikes(error: UnicodeError) -> tuple[str, int]:
    """For a terminal whose encoding lacks a character."""
    assert isinstance(error, UnicodeEncodeError)
    return _LOOK_ALIKES.get(error.object[error.start], "?"), error.start + 1


class _Keyboard(blessed.Terminal):
    """To blessed's own decoder, a stray byte or a key of another encoding is an error."""

    _decoder = codecs.getincrementaldecoder(locale.getpreferredencoding())("replace")

    def getch(self, decode_latin1: bool = False) -> str:
        return self._decoder.decode(super().getch(decode_latin1=True).encode("latin-1"))


def require_terminal(reason: str) -> None:
    """`reason` says why there will be no window."""
    if not (sys.stdin and sys.stdin.isatty() and Console().is_interactive):
        raise SimonError(
            f"{reason}, and this is no interactive terminal. Run `simon play` in one, with "
            "nothing redirected, or watch a game with `simon demo`."
        )


def play_in_terminal(toy: LiveToy) -> None:
    codecs.register_error("look-alikes", _look_alikes)
    sys.stdout.reconfigure(errors="look-alikes")  # type: ignore[union-attr]
    mistakes: list[Mistake] = []
    toy.mistake_listeners.append(mistakes.append)
    try:
        _play(toy)
    except Exception:
        if sys.stdin.isatty():  # or the terminal has been closed, and cannot be restored
            raise
        return
    for mistake in dict.fromkeys(map(str, mistakes)):  # the screen that showed them is gone
        print(mistake, file=sys.stderr)


def _play(toy: LiveToy) -> None:
    interface, keyboard, console = Interface(toy), _Keyboard(), Console(file=screen())
    commands, shown = interface.commands, None
    with keyboard.cbreak(), Live(console=console, screen=True, auto_refresh=False) as live:
        while toy.is_wanted:
            toy.catch_up(commands.is_paused)
            picture = interface.picture()
            if (picture, console.size) != shown:
                shown = picture, console.size
                page = Group(*picture) if isinstance(picture, list) else picture
                live.update(Align.center(page, vertical="middle"), refresh=True)
            key = keyboard.inkey(toy.rest_seconds(commands.is_paused), _ESCAPE_DELAY_S)
            toy.catch_up(commands.is_paused)
            while key and toy.is_wanted:
                interface.type(key.name if key.code and key.name else str(key))
                key = keyboard.inkey(0, _ESCAPE_DELAY_S)
            pause_speakers(commands.is_paused)
