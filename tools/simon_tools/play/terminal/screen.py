"""Draws the toy, a page of rules or a question with characters, in 80 by 24."""

import textwrap
from dataclasses import dataclass

from rich import box
from rich.align import Align
from rich.color import Color
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.style import Style
from rich.table import Table
from rich.text import Text

from simon_tools.common.facts import PAD_NAMES, layout
from simon_tools.common.palette import RGB, SYMBOLS, WHITE, mix
from simon_tools.play.captions import Captions
from simon_tools.play.commands import Commands
from simon_tools.play.rule_book import HEADING
from simon_tools.play.seating import SEATS, Seat

_SOLID = box.Box("▄▄▄▄\n" + "█  █\n" * 6 + "▀▀▀▀\n")
_BUTTON_WIDTH, _BUTTON_HEIGHT = 17, 6
_WIDTH, _ROWS = 76, 21  # of the rules
_KEYS_HELP = "Space holds buttons down  ·  ? rules  ·  Esc quits"
_HOLDING_HELP = " HOLDING: buttons stay down until you press Space again "


def _one_line(words: str, style: str) -> Text:
    return Text(words or " ", style, no_wrap=True, overflow="ellipsis")


@dataclass(frozen=True)
class Picture:
    """All that the screen shows, so that it is drawn only when this changes."""

    captions: Captions
    shortcut: str  # the key that works now, and what it does
    is_holding: bool

    def __rich__(self) -> RenderableType:
        pads = Table.grid(padding=(0, 2))
        pads.add_row(self._pad(layout.NABOO), self._pad(layout.TRADE))
        keys = Text("  ·  ".join(filter(None, (self.shortcut, _KEYS_HELP))), "dim")
        if self.is_holding:
            keys = Text(_HOLDING_HELP, "bold reverse")
        progress = "     ".join(f"{name} {value}" for name, value in self.captions.progress.items())
        caption, notice = self.captions.words, self.captions.mistake or self.captions.notice
        lines: tuple[RenderableType, ...] = (  # an empty one would take no room, and move the rest
            _one_line(" ".join(self.captions.title.upper()), "bold"),
            _one_line(progress, "bold yellow"),
            pads,
            _one_line(caption, "italic" if caption.startswith("[") else "bold"),
            _one_line(self.captions.hint, ""),
            " ",
            _one_line(self.captions.tip, "yellow"),
            keys,
            Text("\n".join(textwrap.wrap(notice, 78, max_lines=3)), "yellow"),
        )
        return Group(*map(Align.center, lines))

    def _pad(self, pad: int) -> Panel:
        buttons = [self._button(seat) for seat in SEATS if seat.pad == pad]
        grid = Table.grid(padding=(0, 1))
        grid.add_row(*buttons[:2])
        grid.add_row(*buttons[2:])
        score, has_turn = self.captions.score, pad == self.captions.turn
        title = PAD_NAMES[pad] + (f": {score[pad]}" if score else "")
        heading = Text(title, "bold not dim")
        if has_turn:
            heading += Text(" ") + Text(" YOUR TURN ", "bold reverse")
        foot = None
        if pilot := self.captions.pilots.get(pad):
            foot = Text(pilot.name, "not dim")
            if pilot.lives is not None:
                foot.append(" " + (" ".join("♥" * pilot.lives) or "(no lives left)"), "red")
        edge = "bold" if has_turn else "dim"
        return Panel(grid, title=heading, subtitle=foot, border_style=edge, expand=False, padding=0)

    def _button(self, seat: Seat) -> Panel:
        """A lit one is solid and a dark one hollow, which shows without color too."""
        is_lit = self.captions.lights >> seat.button & 1
        ink = Color.from_rgb(*mix(RGB[seat.color], WHITE, 0.15))
        face = Text(justify="center", style=Style(color=ink, reverse=bool(is_lit)))
        key = f"[{seat.key}]" if seat.button in self.captions.held else f" {seat.key} "
        count = self.captions.players.get(seat.button, "")
        face.append("" if count else "\n")
        face.append(f"{SYMBOLS[seat.color]} {key}\n", "bold")
        name = self.captions.answers.get(seat.button, "")
        first, second, rest = [*textwrap.wrap(name, _BUTTON_WIDTH - 2), "", "", ""][:3]
        face.append(f"{first}\n{second[: _BUTTON_WIDTH - 3] + '…' if rest else second}")
        face.append(count and f"\n{count}", "italic")
        return Panel(
            face,
            _SOLID if is_lit else box.ROUNDED,
            border_style=Style(color=ink),
            width=_BUTTON_WIDTH,
            height=_BUTTON_HEIGHT,
            padding=0,
        )


def rules_page(commands: Commands) -> list[Text]:
    rules = commands.rules
    rows = [Text(row, "dim") for row in textwrap.wrap(rules.summary, _WIDTH)]
    for words in rules.paragraphs:
        if words.startswith(HEADING):
            rows += [Text(" "), Text(words.removeprefix(HEADING), "bold yellow")]
        else:
            lead = "" if words.startswith(("- ", "* ")) or words[0].isdigit() else "- "
            rows += map(Text, textwrap.wrap(lead + words, _WIDTH, subsequent_indent="  "))
    keys = "Left, Right: another game  ·  Esc: back to the toy"
    if len(rows) > _ROWS:
        keys = "Up, Down: read on  ·  " + keys
    commands.scrolled = top = max(0, min(int(commands.scrolled), len(rows) - _ROWS))
    rows = rows[top:] + [Text(" ")] * _ROWS
    title = Text(rules.title.upper()[:_WIDTH], "bold")
    return [title, *rows[:_ROWS], Text(" "), Text(keys.ljust(_WIDTH), "dim")]


def dialog(verb: str) -> list[Text]:
    return [
        Text(f"{verb} in the middle of a game?", "bold"),
        Text("The toy will forget the players, and whose turn it is.\n"),
        Text(f"Esc: keep playing  ·  Enter: {verb.lower()}"),
    ]
