"""All that the window and the terminal show of the toy at one moment."""

from typing import NamedTuple

from simon_tools.common.facts import COLOR_NAMES, layout, lines
from simon_tools.common.text import printable
from simon_tools.play.live_toy import LiveToy
from simon_tools.play.rule_book import label
from simon_tools.play.state import State

_QUESTIONS = {
    lines.SELECT_GAME: "Tap a button to pick its game.",
    lines.SELECT_LEVEL: "The higher the level, the longer the sequence.",
    lines.USE_THE_FORCE: "With the Force there are no lights: you play by ear.",
    lines.PRACTICE: "Try the tones before the lights go out.",
    lines.MORE: "Pick another game, choose who flies each side, or hear the records.",
    lines.MORE_GAMES: "Tap a button to pick its game.",
    lines.PILOTS: "A Padawan gets help. A Droid is the toy: tap it again to make it smarter.",
}
_MORE_TIP = "For more games, pilots and records, hold any one button down."
_MENU_TIP = "To leave, hold all four buttons of one pad, and let go at the tick."
_PADS = [{4 * pad + color for color in layout.COLORS} for pad in (layout.NABOO, layout.TRADE)]


class Pilot(NamedTuple):
    name: str
    lives: int | None = None  # a Padawan's, in a game where they can be lost


class Captions:
    def __init__(self, toy: LiveToy) -> None:
        state, game = toy.state, toy.state.game
        self.lights = toy.rig.senses.lights
        self.held = set(toy.held)
        self.is_speaking = state.is_voiced
        self.title = label(game.name.words) if game else "Simon Station"
        self.progress = _progress(state)
        self.answers = {button: label(line.words) for button, line in state.answers.items()}
        self.players = _players(toy)  # by button: how many play the game that it picks
        self.pilots = _pilots(state)  # by pad
        self.turn = _turn(state)  # a pad, in a game for two
        self.score = game.battle.score if game else {}
        self.words = _words(state)
        self.urgent_hint = _urgent_hint(state, toy.held)
        self.hint = self.urgent_hint or _hint(toy)
        # The hold that works now, which no button's label can show.
        self.tip = _MORE_TIP if state.offers_more else _MENU_TIP * state.offers_leaving
        self.mistake = "" if game else printable(toy.mistake)  # every mistake leads to the menu
        self.notice = printable(" ".join(toy.notices.values()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Captions) and vars(self) == vars(other)


def _words(state: State) -> str:
    """An answer that the toy names is read on its lit button. Here it would seem to be given."""
    line = state.line
    if line is None or line in state.answers.values():
        line = state.question
    return printable(line.words) if line else ""


def _players(toy: LiveToy) -> dict[int, str]:
    state, players = toy.state, {}
    if not state.game and state.question in (lines.SELECT_GAME, lines.MORE_GAMES):
        for button, line in state.answers.items():
            counts = {
                page.player_count for page in toy.rule_book if page.title == label(line.words)
            }
            if len(counts) == 1:  # two games may have one name
                players[button] = counts.pop()
    return players


def _turn(state: State) -> int | None:
    game = state.game
    if not game or game.phase == "over" or len(state.pilots) == 1:
        return None
    return game.battle.turn if game.battle.named_turn is None else game.battle.named_turn


def _progress(state: State) -> dict[str, str]:
    """The round, goal and record of a solo game, as far as it has them; or a table's state."""
    game = state.game
    if game and game.key == "choose_your_color" and game.colors and game.phase != "over":
        still_in = [c for c in game.colors if lines.COLOR_OUT[c] not in game.battle.said]
        return {"Still in": ", ".join(COLOR_NAMES[color] for color in still_in)}
    if game and game.battle.color is not None and game.phase != "over":
        return {"Turn": COLOR_NAMES[game.battle.color]}
    if not (game and len(state.pilots) == 1):
        return {}
    known = {"Round": game.battle.round, "Goal": game.battle.goal}
    figures = {name: str(value) for name, value in known.items() if value}
    return figures | {"Force record" if game.is_in_force else "Record": game.record}


def _pilots(state: State) -> dict[int, Pilot]:
    game, lives = state.game, {}
    if game and (len(state.pilots) == 1 or game.battle.has_judged):
        lives = dict.fromkeys(game.lives, 0) if lines.IM_HIT in game.battle.said else game.lives
    return {
        pad: Pilot(", ".join(label(line.words) for line in name).capitalize(), lives.get(pad))
        for pad, name in state.pilots.items()
    }


def _urgent_hint(state: State, held: set[int]) -> str:
    """What matters more than the game, if anything."""
    if state.is_off:
        return "The toy is off. Press any button to turn it on."
    if state.is_asleep:
        return "The toy is asleep. Press any button to wake it."
    if any(pad <= state.ticked for pad in _PADS):
        return "Let go now for the menu. Hold on, and the toy turns off."
    if any(pad <= held for pad in _PADS):
        return "Keep holding, until the tick."
    if state.offers_more and len(held) == 1:
        return "Let go to pick this game, or keep holding for more."
    return ""


def _hint(toy: LiveToy) -> str:
    game, question = toy.state.game, toy.state.question
    if game and game.phase == "joining":
        return "Everyone press a color, or hold it to be a Padawan. Then wait for the start."
    if question:
        return _QUESTIONS.get(question, "Press a button to answer.")
    if not game or game.phase == "over":
        return ""
    if game.phase == "practice":
        return "Press freely. The battle begins when you stop."
    if game.phase == "force":
        return _QUESTIONS[lines.USE_THE_FORCE]
    if game.battle.is_following_lights:
        return "Press each light as it blinks."
    return toy.rules.hint if toy.rules else ""
