"""What the tests of `simon play` share: ways into the games."""

from simon_tools.common.facts import layout, lines
from simon_tools.play import captions
from simon_tools.play.commands import MORE, Commands

GREEN, RED, YELLOW, BLUE = layout.COLORS


class Captions:
    """Each is read afresh."""

    def __init__(self, toy):
        self._toy = toy

    def __getattr__(self, name):
        return getattr(captions.Captions(self._toy), name)


def answer(toy, question, *buttons):
    toy.rig.wait_for(lambda: toy.state.question == question, step_ms=100)
    for button in buttons:
        toy.rig.wait_for(lambda: button in toy.state.answers or not toy.state.answers)  # noqa: B023
        toy.rig.tap(button)


def open_more(toy):
    answer(toy, lines.SELECT_GAME)
    Commands(toy).obey(MORE)
    toy.rig.wait(2000)


def pick_more(toy, *buttons):
    open_more(toy)
    answer(toy, lines.MORE, GREEN)
    answer(toy, lines.MORE_GAMES, *buttons)


def set_pilots(toy, *buttons):
    open_more(toy)
    answer(toy, lines.MORE, RED)
    answer(toy, lines.PILOTS, *buttons, YELLOW)


def start_star_wars(toy, level=1):
    answer(toy, lines.SELECT_GAME, GREEN)
    answer(toy, lines.SELECT_LEVEL, level - 1)
    answer(toy, lines.USE_THE_FORCE, YELLOW)


def repeat_rounds(toy, count):
    for _ in range(count):
        toy.rig.repeat(toy.rig.next_playback().colors, layout.NABOO)


def start_sorry(toy):
    """Up to the first turn, which is green's against red."""
    answer(toy, lines.SELECT_GAME, 4)
    answer(toy, lines.PRESS_YOUR_COLOR, GREEN, RED)
    toy.rig.wait(6500)
