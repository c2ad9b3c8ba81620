"""Gives pytest the `toy` fixture. Every pytest run imports this, so it loads nothing slow."""

import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from simon_tools.testing.toy import Toy


class _StationImporter:
    """Lets a test import `simon.station`, or a game that does. CPython cannot run it bare."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name.partition(".")[0] != "simon":
            return None
        from simon_tools.own_games.calls import offered

        module = offered().modules.get(name)
        return module and ModuleSpec(name, self, loader_state=module)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return spec.loader_state  # type: ignore[no-any-return]

    def exec_module(self, module: ModuleType) -> None:
        """It has run already, on a virtual Pico of its own."""


sys.meta_path.insert(0, _StationImporter())


@pytest.fixture
def toy(request: pytest.FixtureRequest) -> Iterator["Toy"]:
    """A virtual Simon Station. Begin with `toy.start("my_game.py")`."""
    from simon_tools.testing.toy import Toy

    made = Toy([request.path.parent, request.config.rootpath])
    yield made
    made.put_away()
