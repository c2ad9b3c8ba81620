"""What the terminal shows, and what each key does to it."""

from collections.abc import Callable

from simon_tools.play import shortcuts
from simon_tools.play.captions import Captions
from simon_tools.play.live_toy import LiveToy
from simon_tools.play.rule_book import RuleBook
from simon_tools.play.tabletop import is_at_stake
from simon_tools.play.terminal.pages import Dialog, RulesPage, most_scrolled
from simon_tools.play.terminal.screen import Picture
from simon_tools.play.terminal.typist import Typist

_QUIT_KEYS = ("\x03", "\x04")  # Ctrl-C and Ctrl-D
_RULES_KEYS = ("?", "KEY_F1", "KEY_F2")
_MORE_KEYS = ("m", "M", "KEY_F3")
_MENU_KEYS = ("KEY_BACKSPACE", "KEY_DELETE")  # terminals disagree on what Backspace sends
_TURNS = {"KEY_LEFT": -1, "KEY_RIGHT": 1, "KEY_TAB": 1}
_SCROLLS = {"KEY_UP": -1, "KEY_DOWN": 1, "KEY_PGUP": -18, "KEY_PGDOWN": 18}


class Interface:
    def __init__(self, toy: LiveToy, notice: str) -> None:
        self._toy = toy
        self._notice = notice
        self._captions = Captions(toy)
        self._typist = Typist(toy)
        self._book: RuleBook | None = None
        self._scrolled = 0
        self._asking: tuple[str, Callable[[], None]] | None = None

    @property
    def is_paused(self) -> bool:
        return bool(self._book or self._asking)

    def picture(self) -> Picture | RulesPage | Dialog:
        if self._asking:
            return Dialog(self._asking[0])
        if self._book:
            return RulesPage(self._book.page, self._scrolled)
        toy, captions = self._toy, self._captions
        shortcut = "Backspace menu" if toy.state.offers_leaving else ""
        return Picture(
            lights=toy.lights,
            held=frozenset(toy.held),
            answers=captions.answers,
            score=captions.score,
            game=captions.game,
            question=captions.question,
            words=captions.words,
            hint=captions.hint,
            notice=captions.mistake or self._notice,
            is_holding=self._typist.is_holding,
            progress=captions.progress,
            pilots=captions.pilots,
            tip=captions.tip,
            shortcut="M more" if toy.state.offers_more else shortcut,
        )

    def type(self, key: str) -> None:
        """A character, or blessed's name for a key that has none."""
        toy = self._toy
        if key in _QUIT_KEYS:
            toy.quit()
        elif self._asking:
            action, self._asking = self._asking[1], None
            if key == "KEY_ENTER":
                action()
        elif self._book:
            self._read(self._book, key)
        elif key == "KEY_ESCAPE":
            self._ask_first("Quit", toy.quit)
        elif key in _RULES_KEYS:
            self._typist.let_go()
            self._book, self._scrolled = RuleBook(toy), 0
        elif key in _MORE_KEYS and toy.state.offers_more:
            self._typist.is_holding = False
            shortcuts.hold_for_more(toy)
        elif key in _MENU_KEYS and toy.state.offers_leaving:
            self._typist.is_holding = False
            self._ask_first("Leave", lambda: shortcuts.hold_to_leave(toy))
        else:
            self._typist.type(key)

    def _read(self, book: RuleBook, key: str) -> None:
        if key in _TURNS:
            book.turn(_TURNS[key])
            self._scrolled = 0
        elif key in _SCROLLS:
            self._scrolled = max(0, min(self._scrolled + _SCROLLS[key], most_scrolled(book.page)))
        elif key in ("KEY_ESCAPE", "KEY_ENTER", " ", *_RULES_KEYS):
            self._book = None

    def _ask_first(self, verb: str, action: Callable[[], None]) -> None:
        if is_at_stake(self._toy):
            self._typist.let_go()
            self._asking = verb, action
        else:
            action()
