"""Compares lines by their words alone, however they are typed."""

import re
import unicodedata
from functools import cache

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_UNIT_WORDS, _TEN_WORDS = _UNITS.split(), _TENS.split()
# Each is one word, with no hyphen.
NUMBER_WORDS = [
    *_UNIT_WORDS,
    *(ten + unit for ten in _TEN_WORDS for unit in ("", *_UNIT_WORDS[1:10])),
]
_SPELLINGS = {"colour": "color", "colours": "colors", "fourty": "forty"}


def typed_words(text: str) -> list[str]:
    """Lower-case words and runs of digits, with no punctuation."""
    text = re.sub("['’]", "", unicodedata.normalize("NFKC", text))
    text = text.casefold().replace("i\u0307", "i")  # of a Turkish capital
    # Vowel and tone marks are part of a word, though `\w` leaves them out.
    marks = "".join(c for c in set(text) if unicodedata.category(c) in ("Mn", "Mc"))
    return re.findall(rf"\d+|(?:[^\W\d_][{marks}]*)+" if marks else r"\d+|[^\W\d_]+", text)


@cache
def plain_words(text: str) -> tuple[str, ...]:
    """The typed words in American spelling, with numbers below a hundred spelled out."""
    plain: list[str] = []
    for word in typed_words(text):
        # "20 1" is a second take of twenty, and is not twenty-one.
        follows_ten = bool(plain) and plain[-1] in _TEN_WORDS
        is_number = word.isdecimal() and int(word) < len(NUMBER_WORDS) and not follows_ten
        plain.append(NUMBER_WORDS[int(word)] if is_number else _SPELLINGS.get(word, word))
    return tuple(plain)
