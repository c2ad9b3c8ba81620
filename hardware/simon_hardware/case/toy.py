"""The whole toy: every printed and bought piece, each in its place."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from manifold3d import Manifold

from simon_hardware.case import envelopes
from simon_hardware.case.parts import bay, caps, core, housing
from simon_hardware.case.parts.fit_test import fit_test
from simon_hardware.case.plan import PILOTS, Plan
from simon_hardware.solids import Piece


@dataclass(frozen=True)
class Model:
    plan: Plan
    pieces: dict[str, Piece]
    on_board: list[str]  # the names of the board and of what is soldered or plugged into it
    fit_test: Piece

    def __getitem__(self, name: str) -> Manifold:
        return self.pieces[name].solid

    @property
    def printed(self) -> dict[str, Piece]:
        return {name: piece for name, piece in self.pieces.items() if piece.file}

    @property
    def caps_and_crests(self) -> list[str]:
        return [name for name in self.pieces if name.endswith((" cap", " crest"))]

    @property
    def files(self) -> dict[str, dict[str, Piece]]:
        """The pieces in each STL."""
        files = {self.fit_test.file: {"fit test": self.fit_test}}
        for name, piece in self.printed.items():
            files.setdefault(piece.file, {})[name] = piece
        return files

    @cached_property
    def plates(self) -> dict[str, Manifold]:
        """What each STL holds: its pieces in a row."""
        plates = {}
        for file, pieces in self.files.items():
            row, x = Manifold(), 0.0
            for piece in pieces.values():
                row += piece.on_bed().translate((x, 0, 0))
                x = row.bounding_box()[3] + 4
            plates[file] = row.translate((-(x - 4) / 2, 0, 0))
        return plates

    def changed(self, name: str, **changes: Any) -> Self:
        return replace(self, pieces=self.pieces | {name: replace(self.pieces[name], **changes)})


def design(plan: Plan) -> Model:
    printed = {
        "shell": housing.shell(plan),
        "base": housing.base(plan),
        "core": core.core(plan),
        "battery door": bay.door(plan),
        "battery roof": bay.roof(plan),
        "speaker lid": core.lid(plan),
        "POWER button": caps.power_button(plan),
    }
    printed |= {key.cap: caps.cap(plan, key) for key in plan.keys}
    printed |= {f"{pilot} crest": caps.crest(plan, pad) for pad, pilot in enumerate(PILOTS)}
    on_board = envelopes.on_board(plan)
    return Model(plan, printed | on_board | envelopes.loose(plan), list(on_board), fit_test(plan))
