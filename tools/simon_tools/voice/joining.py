"""Which clips say each track. Scores and numbers are joined from words, so few need recording."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cache

from simon_tools.common import facts
from simon_tools.common.facts import Track, layout, lines


@dataclass(frozen=True)
class Word:
    """A part of some lines that is no track of its own."""

    key: str
    words: str


@dataclass(frozen=True)
class Pause:
    ms: int


Clip = Track | Word  # what one recording holds
Piece = Clip | Pause

ZERO, MOVE, REACHED = (
    Word("zero", lines.number(0).words),
    Word("move", "Move"),
    Word("reached", "You reached"),
)

_BEFORE_POINTS, _BETWEEN_SIDES = Pause(40), Pause(200)


def pieces(piece: Piece, packed: Container[Clip], own: Container[Clip] = ()) -> tuple[Piece, ...]:
    """What to play in a row, or nothing if a clip for it is neither `packed` nor `own`.

    In order of preference: an own clip of the whole, words of which any is own, a packed clip of
    the whole, and packed words.
    """
    if isinstance(piece, Pause) or piece in own:
        return (piece,)
    each = [pieces(part, packed, own) for part in parts().get(piece, ())]
    joined = sum(each, ()) if all(each) else ()
    return (piece,) if piece in packed and not any(part in own for part in joined) else joined


def tracks(packed: Container[Clip], own: Container[Clip] = ()) -> dict[Track, tuple[Piece, ...]]:
    """The pieces of each track that can be said, in the card's order."""
    return {track: each for track in facts.tracks() if (each := pieces(track, packed, own))}


def name_of(piece: Piece) -> str:
    """Such as "01/028" or "words/zero". Never change one: recordings are stored by it."""
    if isinstance(piece, Track):
        return f"{piece.folder:02}/{piece.number:03}"
    return f"words/{piece.key}" if isinstance(piece, Word) else f"pause/{piece.ms}"


def clips() -> list[Clip]:
    """All that can be recorded."""
    others = lines.SILENCE, lines.number(0)  # the latter is said by the word
    return [*(track for track in facts.tracks() if track not in others), ZERO, MOVE, REACHED]


def basic_clips() -> list[Clip]:
    """The fewest clips that say everything."""
    return [clip for clip in clips() if clip not in parts()]


@cache
def parts() -> dict[Clip, tuple[Piece, ...]]:
    """What each joined track is made of. A part may itself be joined."""
    joined: dict[Clip, tuple[Piece, ...]] = {lines.number(0): (ZERO,)}
    for line, (scorer, points, rival_points) in facts.scores().items():
        rival = layout.other(scorer)
        joined[line] = (*_side(scorer, points), _BETWEEN_SIDES, *_side(rival, rival_points))
    for line, spaces in facts.moves().items():
        joined[line] = MOVE, lines.number(spaces)
    for count in facts.COUNTS:
        joined[lines.reached(count)] = REACHED, lines.number(count)
        if count > 20 and (units := count % 10):
            joined[lines.number(count)] = lines.number(count - units), lines.number(units)
    return joined


def _side(pad: int, points: int) -> tuple[Piece, ...]:
    return lines.SIDE[pad], _BEFORE_POINTS, lines.number(points) if points else ZERO
