"""What covers the toy in the window: the controls, the rules or a question, and links to them."""

from functools import lru_cache

from pygame import Surface

from simon_tools.common.pen import PAGE_HEIGHT, PAGE_WIDTH
from simon_tools.play.commands import CONTROLS, MENU, MORE, RULES, Commands
from simon_tools.play.live_toy import LiveToy
from simon_tools.play.rule_book import HEADING, SORRY, Rules
from simon_tools.play.window.board_view import printed
from simon_tools.play.window.lettering import font_for, heading, keycap, plate, row, text
from simon_tools.play.window.paint import BRIGHT, DARK, EDGE, GOLD, MUTED
from simon_tools.play.window.stage import Sprite, Stage, picture
from simon_tools.sorry.printing.rules_page import draw_rules_page

LINE = 50  # how far a line of the rules scrolls
_LEFT, _TOP, _WIDTH, _HEIGHT = 298, 18, 860, 676  # of their page
_MARGIN = 48
_PAPER = 22, 28, 64
_TAB_WIDTH, _TAB_PITCH, _MOST_TABS = 248, 52, 13
_CONTROLS = (
    ("Keyboard", "Each button shows its key. Hold a key to hold the button."),
    ("Mouse, touch", "Press a button, or slide from one to the next."),
    ("", "A right click holds a button down until the next one."),
    ("Controllers", "A green, B red, X blue, Y yellow. The second plays the right pad."),
    ("More", "At “Select game”, hold any one button, or press F3."),
    ("", "There you find more games, the pilots and the records."),
    ("Back to the menu", "Hold all four buttons of a pad, and let go at the tick."),
    ("", "Or press Backspace, or click a controller's left stick."),
    ("Volume", "At “Select game”, hold red and blue for louder,"),
    ("", "or green and yellow for softer."),
    ("Simon Sorry!", "Click a marked rocket, or use the arrow keys and Enter."),
    ("Window", "F11 fills the screen. Esc quits."),
)


def draw_pages(stage: Stage, toy: LiveToy, commands: Commands) -> None:
    links = [(CONTROLS, "Controls", 1012), (RULES, "Rules", 1132)]
    if commands.is_paused:
        stage.sprites.append(Sprite(_veil(stage.size), alpha=190 if commands.asking else 248))
    if commands.asking:
        return _draw_dialog(stage, commands.asking)
    if commands.page == RULES:
        _draw_rules(stage, commands, toy.rule_book)
    elif commands.page == CONTROLS:
        _draw_controls(stage)
    elif toy.state.offers_more:
        links.append((MORE, "More", 890))
    elif toy.state.offers_leaving:
        links.append((MENU, "Menu", 856))
    for key, words, x in links:
        is_open = key == commands.page
        name = text(words, 14.5, BRIGHT if is_open else MUTED)
        stage.put(row(keycap(key.capitalize(), 26, is_open), name, gap=8), (x, 724), link=key)


def _draw_controls(stage: Stage) -> None:
    stage.put(plate((960, 650), 22), (600, 362))
    stage.put(heading("Controls", 27), (600, 88))
    y = 98
    for topic, words in _CONTROLS:
        y += 53 if topic else 27
        stage.put(text(topic, 19, GOLD, bold=True), (360, y), "midright")
        stage.put(text(words, 19), (388, y), "midleft")


def _draw_dialog(stage: Stage, verb: str) -> None:
    stage.put(plate((680, 260), 22), (600, 365))
    stage.put(text(f"{verb} in the middle of a game?", 30, bold=True), (600, 296))
    stage.put(text("The board will be put away, and every rocket with it.", 19, MUTED), (600, 346))
    for key, name, words, edge, x in (
        ("escape", "Esc", "Keep playing", GOLD, 448),
        ("return", "Enter", verb, EDGE, 752),
    ):
        face = row(keycap(name, 32), text(words, 21, bold=True), gap=14)
        stage.put(plate((280, 66), 18, face, edge=edge), (x, 426), link=key)


def _draw_rules(stage: Stage, commands: Commands, book: list[Rules]) -> None:
    most = max(0, _page(commands.rules)(stage.unit).height / stage.unit - _HEIGHT)
    commands.scrolled = max(0, min(commands.scrolled, most / LINE))
    top = commands.scrolled * LINE
    stage.put(_part_of_page(commands.rules, top), (_LEFT, _TOP), "topleft")
    keys = "Left and right arrows: another game.   Esc: back to the toy."
    stage.put(text(keys, 15, MUTED), (28, 724), "midleft")
    if most > 2:
        thumb = max(24, _HEIGHT * _HEIGHT / (_HEIGHT + most))
        y = _TOP + (_HEIGHT - thumb) * top / most
        stage.put(plate((8, thumb), 4, ink=EDGE), (_LEFT + _WIDTH + 14, y), "midtop")
    # Where there are too many tabs, those around the open one.
    first = max(0, min(book.index(commands.rules) - _MOST_TABS // 2, len(book) - _MOST_TABS))
    for place, rules in enumerate(book[first : first + _MOST_TABS]):
        ink, paper, edge = (GOLD, _PAPER, GOLD) if rules == commands.rules else (MUTED, DARK, EDGE)
        title = text(rules.title, 18, ink, bold=True, room=(_TAB_WIDTH - 20, 40))
        tab = plate((_TAB_WIDTH, 46), 14, title, ink=paper, edge=edge)
        stage.put(tab, (28, _TOP + _TAB_PITCH * place), "topleft", link=rules)


@picture
def _page(unit: float, rules: Rules) -> Surface:
    if rules.key == SORRY:
        return printed(draw_rules_page, (PAGE_WIDTH, PAGE_HEIGHT))(unit * _WIDTH / PAGE_WIDTH)
    # Each with the space above it, its size, its ink and whether it is bold.
    blocks = [(rules.title, 36, 34, BRIGHT, True), (rules.summary, 2, 17, MUTED, False)]
    for words in rules.paragraphs:
        style = (22, 21, GOLD, True) if words.startswith(HEADING) else (9, 21, BRIGHT, False)
        blocks.append((words.removeprefix(HEADING), *style))
    placed, y = [], 0.0
    for words, above, size, ink, bold in blocks:
        font = font_for(words, size * unit, bold, leading=1.38)
        image = font.render(words, True, ink, wraplength=round((_WIDTH - 2 * _MARGIN) * unit))
        placed.append((image, (_MARGIN * unit, y + above * unit)))
        y += above * unit + image.height
    page = Surface((round(_WIDTH * unit), round(max(y + 30 * unit, _HEIGHT * unit))))
    page.fill(_PAPER)
    page.blits(placed)
    return page


@picture
def _part_of_page(unit: float, rules: Rules, top: float) -> Surface:
    page = _page(rules)(unit)
    return page.subsurface(page.get_rect().clip(0, top * unit, page.width, _HEIGHT * unit))


@lru_cache(1)
def _veil(size: tuple[int, int]) -> Surface:
    surface = Surface(size)
    surface.fill((4, 5, 16))
    return surface
