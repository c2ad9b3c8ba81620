"""Questions for the person at the terminal."""

import re
import sys

from simon_tools.common.errors import SimonError

_IN_A_TERMINAL = "Run this in a terminal."


def require_terminal(why: str, otherwise: str = _IN_A_TERMINAL) -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise SimonError(f"{why}, but there is no terminal to answer in. {otherwise}")


def _ask(question: str, hint: str, otherwise: str) -> str:
    require_terminal(f'I have to ask "{question.strip()}"', otherwise)
    try:
        return input(f"{question} [{hint}] ").strip().lower()
    except EOFError:
        print()
        raise SimonError(f'"{question.strip()}" got no answer. {otherwise}') from None
    except UnicodeDecodeError:
        return ""


def confirm(question: str, otherwise: str = _IN_A_TERMINAL) -> bool:
    """There is no default, so that a stray Enter neither erases a Pico nor passes a test."""
    while True:
        answer = _ask(question, "y/n", otherwise)
        if answer in ("y", "yes", "n", "no"):
            return answer.startswith("y")


def pick(question: str, options: list[str]) -> list[int]:
    """The indexes of any number of options."""
    numbers = {str(index + 1): index for index in range(len(options))}
    for number, index in numbers.items():
        print(f"    {number}  {options[index]}")
    while True:
        answers = re.findall(r"[^\s,]+", _ask(question, "numbers, or 0 for none", _IN_A_TERMINAL))
        if answers in (["0"], ["none"]):
            return []
        if answers and all(answer in numbers for answer in answers):
            return sorted({numbers[answer] for answer in answers})
