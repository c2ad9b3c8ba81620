"""What the terminal shows, and what each key does to it."""

from rich.text import Text

from simon_tools.play.captions import Captions
from simon_tools.play.commands import MENU, MORE, RULES, Commands
from simon_tools.play.live_toy import LiveToy
from simon_tools.play.terminal.pages import dialog, rules_page
from simon_tools.play.terminal.screen import Picture
from simon_tools.play.terminal.typist import Typist

_QUIT_KEYS = ("\x03", "\x04")  # Ctrl-C and Ctrl-D
_COMMANDS = {
    **dict.fromkeys(("?", "KEY_F1", "KEY_F2"), RULES),
    **dict.fromkeys(("m", "M", "KEY_F3"), MORE),
    **dict.fromkeys(("KEY_BACKSPACE", "KEY_DELETE"), MENU),  # terminals send either
    "KEY_ESCAPE": "escape",
}
_READING = {" ": "space", "KEY_ENTER": "return", "KEY_PGUP": "page up", "KEY_PGDOWN": "page down"}


class Interface:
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
