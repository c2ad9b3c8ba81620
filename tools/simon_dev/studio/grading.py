"""Whether what a recognizer wrote down is the script."""

import re
from collections.abc import Mapping

from simon_tools.common import facts
from simon_tools.common.errors import SimonError
from simon_tools.common.facts import Track, lines
from simon_tools.voice.words import plain_words

LEAST_RECOGNIZED = 0.95

# Only spellings that sound the same as the script's word.
_HOMOPHONES = {
    "won": "one",
    "to": "two",
    "too": "two",
    "for": "four",
    "ate": "eight",
    "colour": "color",
    "nabu": "naboo",
    "nabou": "naboo",
}


def misheard(transcripts: Mapping[Track, str]) -> list[Track]:
    return [track for track, text in transcripts.items() if _spoken(text) != _spoken(track.words)]


def failures(transcripts: Mapping[Track, str]) -> list[str]:
    """Why the pack will not do, if it will not."""
    wrong = misheard(transcripts)
    reasons = [f'"{track.words}" must be heard exactly.' for track in wrong if _is_call(track)]
    if len(transcripts) - len(wrong) < LEAST_RECOGNIZED * len(transcripts):
        reasons.append(f"Fewer than {LEAST_RECOGNIZED:.0%} of the lines were recognized.")
    return reasons


def report(transcripts: Mapping[Track, str], *consequences: str) -> None:
    """Prints what was misheard, and raises a SimonError if that is too much."""
    wrong = misheard(transcripts)
    for track in wrong:
        print(f'{track.file} "{track.words}" was heard as "{transcripts[track]}"')
    print(f"Recognized {len(transcripts) - len(wrong)} of {len(transcripts)} lines.")
    if reasons := failures(transcripts):
        raise SimonError("\n".join([*reasons, *consequences]))


def _spoken(text: str) -> str:
    """Without spaces, since "Counter-attack" is "Counterattack"."""
    text = re.sub(r"\bAT(?=[1-9])", "8", text)  # the letters A and T, as in "AT4"
    text = re.sub(r"\bAT(?![A-Za-z])", "eighty ", text)
    text = re.sub(r"\b([2-9])0(?:-|, )([1-9])\b", r"\1\2", text)  # "80-4" and "40, 4"
    return "".join(_HOMOPHONES.get(word, word) for word in plain_words(text))


def _is_call(track: Track) -> bool:
    """A score, number or move: nothing else on the toy shows them."""
    numbers = (*map(lines.number, facts.COUNTS), *map(lines.reached, facts.COUNTS))
    return track in (*facts.scores(), *facts.moves(), *numbers, lines.SORRY, lines.SWITCH)
