"""What the card says. Names, buttons, sentences and lights come from the firmware."""

from typing import NamedTuple

from simon_tools.common.facts import PAD_NAMES, games, layout, script
from simon_tools.sim.rig.players import GAMES

_GREEN, _RED, _YELLOW, _BLUE = (layout.mask(layout.NABOO, color) for color in layout.COLORS)
_ALL = layout.mask(layout.NABOO)


class Step(NamedTuple):
    buttons: int
    label: str = ""
    seconds: float = 0  # of a hold


class Game(NamedTuple):
    name: str
    players: range
    how: str
    picture: str  # rows of small pictures' names, between slashes
    steps: list[Step]


_MORE = Step(_RED, "any one", 1.5)
_HOW = {
    "star_wars": (script.HOW_TO_REPEAT, "▲ _ _ _ / ▲ ● _ _ / ▲ ● ★ crown"),
    "challenge": (script.HOW_TO_CHALLENGE, "child ▲ ● _ / swap / person ▲ ● ■"),
    "counterattack": (script.HOW_TO_COUNTERATTACK, "child ▲ + ■ _ / swap / person ▲ ■ + ★"),
    "ultimate": (script.HOW_TO_RACE, "child ● ★ ▲ flag / person ● ★ ▲ flag"),
    "sorry": (script.HOW_TO_SORRY, "■ ▲ ★ tick / rocket space space space"),
    "endless": (script.HOW_TO_REPEAT, "■ _ _ _ / ■ ★ _ _ / ■ ★ ● …"),
    "choose_your_color": (script.HOW_TO_CHOOSE, "▲ ● ★ ■ / person child person child"),
    "quick_draw": (script.HOW_TO_DRAW, "bolt / child ★ person"),
}


def _game(key: str, name: str, steps: list[Step]) -> Game:
    how, picture = _HOW[key]
    return Game(name.rstrip("."), GAMES[key.replace("_", "-")].players, how.words, picture, steps)


def _first_step(buttons: int) -> Step:
    return Step(buttons, PAD_NAMES[0] if buttons & _ALL else f"{PAD_NAMES[1]}: any one")


GAMES_TO_PICK = [
    *(_game(key, name.words, [_first_step(buttons)]) for key, name, buttons in games.FIRST),
    *(
        _game(key, name.words, [_MORE, Step(_GREEN), _first_step(1 << button)])
        for button, (key, name) in enumerate(games.MORE)
    ),
]

# By title: its picture, and what to press.
SHORT_HOLDS = {
    "Yes": ("tick", [Step(_GREEN)]),
    "No": ("cross", [Step(_YELLOW)]),
    "Go back": ("back", [Step(_ALL, "then let go", 1)]),
    "Turn off": ("Zz", [Step(_ALL, "", 2)]),
    "Louder": ("speaker +", [Step(_RED | _BLUE, "at the menu", 1)]),
    "Softer": ("speaker –", [Step(_GREEN | _YELLOW, "at the menu", 1)]),
}
LONG_HOLDS = {
    "Help for a child": ("child", [_MORE, Step(_RED), Step(_RED, "child's pad"), Step(_YELLOW)]),
    "Play the droid": ("droid", [_MORE, Step(_RED), Step(_BLUE, "its pad"), Step(_YELLOW)]),
}
TABLE_HOLDS = {
    "Join as a child": ("child", [Step(_RED, "your color", 2)]),
    "I won Sorry!": ("crown", [Step(_RED, "your color", 3)]),
}

# By meaning: its picture, and the lights of both pads from moment to moment.
LIGHTS = {
    "Your turn": ("arrow person", script.YOUR_FIRE[layout.NABOO].cue[:1]),
    "Fire! Go!": ("flag", script.FIRE.cue[:1] + b"\0"),
    "You are hit": ("bolt", script.HIT[layout.NABOO].cue),
    "The score": ("2 : 1", script.score(layout.NABOO, 2, 1).cue),
    "Switch, or a tie": ("swap", script.SWITCH.cue[:4]),
    "Sorry!": ("rocket cross", script.SORRY.cue[:4]),
    "You win": ("crown", script.WINS[layout.NABOO].cue[:4]),
    "Green wins": ("▲ crown", script.COLOR_WINS[layout.GREEN].cue[:4]),
    "Green is out": ("▲ cross", script.COLOR_OUT[layout.GREEN].cue[:1]),
}
