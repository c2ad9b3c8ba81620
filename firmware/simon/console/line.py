"""Something that the toy can say.

Where no voice has a line, its tune is played: a letter per note. A capital is a long note and a
dot is a rest. No note is near the pitch of a signal.
"""

from simon.console.monitor import declare

NOTES_HZ = {"z": 98, "c": 523, "e": 659, "g": 784, "a": 880, "b": 988, "d": 1175, "f": 1397}


class Line:
    # The lines that say it, if it has neither a track nor a tune. Most have none, and a fifth
    # attribute of their own would cost each 16 bytes.
    parts: "tuple[Line, ...]" = ()

    def __init__(
        self,
        words: str,
        tune: str,
        cue: bytes = b"",
        track: int = 0,
        parts: "tuple[Line, ...]" = (),
    ) -> None:
        self.words = words
        self.tune = tune
        self.cue = cue  # the lights that go with it, a set for each step
        self.track = track  # on the card, if it has one
        if parts:
            self.parts = parts
        elif not track:
            _check(words, tune, cue)
            declare("own line", self)

    def lit_as(self, other: "Line") -> "Line":
        """The same words, with the other line's lights."""
        return Line(self.words, self.tune, other.cue, self.track, self.parts)


def _check(words: object, tune: str, cue: object) -> None:
    """A builder's line. Once it is being said, a traceback would not show the game's own line."""
    if not isinstance(words, str):
        raise TypeError(f"a line's words are text in quotes, unlike {words!r}")
    if tune.lower().strip("." + "".join(NOTES_HZ)):
        raise ValueError(f'a tune is made of z c e g a b d f and dots, unlike "{tune}"')
    if not isinstance(cue, bytes):
        raise TypeError("a line takes its words and its tune. For lights, use line.lit_as(other)")
