"""Finds the mistakes that show in the text of a game, and that the bench would not point at."""

import ast
import re
from collections.abc import Sequence

from simon_tools.common.errors import SimonError
from simon_tools.common.mpy import compile_module
from simon_tools.own_games.mistakes import Mistake, Script

# What a Pico's heap can compile. Comments do not count, and a KB is 1024 bytes.
GAME_KB = 45  # with its helpers
HELPER_KB = 15
STATEMENT_KB = 12

_GIVING = (ast.Return, ast.Yield, ast.YieldFrom)


def proofread(scripts: Sequence[Script]) -> None:
    """A game, and then its helpers. Each has to be valid Python."""
    total = 0.0
    for script in scripts:
        tree, is_game, before = ast.parse(script.text), script is scripts[0], total
        for node in tree.body:
            total += (size := len(ast.unparse(node).encode()) / 1024)
            for kb, most, what, advice in (
                (size, STATEMENT_KB, "one function, class or table", "Split it"),
                (0 if is_game else total - before, HELPER_KB, "a helper", "Split it"),
                (total, GAME_KB, "a game with its helpers", "Move tables to a data file"),
            ):
                if kb > most:
                    cause = f"on the Pico, {what} may have {most} KB of code, and no more. {advice}"
                    raise Mistake(script, node.lineno, cause)
        if is_game:
            _check_play(script, tree)
        _compile(script)


def _compile(script: Script) -> None:
    try:
        compile_module(script.text, "game.py")
    except SimonError as error:
        line = re.search(r'\.py", line (\d+)', str(error))
        cause = f"the Pico's MicroPython cannot compile this ({str(error).splitlines()[-1]})"
        raise Mistake(script, int(line[1]) if line else None, cause) from None


def _check_play(script: Script, tree: ast.Module) -> None:
    """These would crash in the firmware's own call, with no line of the game's to show."""
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name == "play":
            gives = any(isinstance(each, _GIVING) for each in ast.walk(node))
            if isinstance(node, ast.FunctionDef) and not gives:
                raise Mistake(script, node.lineno, "`async` is missing before `def play`")
            if not (node.args.args or node.args.posonlyargs or node.args.vararg):
                cause = "play has to take the station: `async def play(station)`"
                raise Mistake(script, node.lineno, cause)
