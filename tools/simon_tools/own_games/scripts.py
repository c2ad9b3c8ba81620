"""The Python files in a builder's folder, and which of them each one needs."""

import ast
import json
import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from simon_tools.common.errors import SimonError
from simon_tools.own_games.mistakes import Mistake, Script, cause_of

FOLDER = "games"  # on the Pico

_TEST = re.compile(r"^\s*(def test_|(import|from) (pytest|unittest)\b)", re.MULTILINE)
_OF_A_GAME = re.compile(r"^(NAME\b|async def play\b)", re.MULTILINE)
_FOR_THE_TOY = re.compile(r"\b(NAME|simon|station)\b")


def key_of(name: str) -> str:
    """The path on the Pico. A Mac spells accents in its own way, and records are kept by this."""
    return f"{FOLDER}/{unicodedata.normalize('NFC', name.encode(errors='replace').decode())}"


def is_plainly_a_game(text: str) -> bool:
    return len(set(_OF_A_GAME.findall(text))) == 2


def is_test(key: str, text: str) -> bool:
    """By its contents, since reaction_test.py may be a game."""
    return bool(key == key_of("conftest.py") or _TEST.search(text)) and not is_plainly_a_game(text)


def listed_files(folder: Path) -> list[Path]:
    try:
        files = [path for path in folder.iterdir() if path.name[0] != "." and not path.is_dir()]
    except FileNotFoundError as error:
        raise SimonError(f"{folder} does not exist. Give the folder of your games.") from error
    except OSError as error:
        raise SimonError(f"Cannot read the games in {folder}: {error.strerror}.") from error
    return sorted(files, key=lambda path: key_of(path.name).lower())


def read_file(path: Path, is_text: bool = True) -> bytes:
    """Text as the Pico wants it, from UTF-8 or 16 with any editor's mark and line ends."""
    try:
        contents = path.read_bytes()
        if not is_text:
            return contents
        return re.sub(r"\r\n?", "\n", contents.decode(json.detect_encoding(contents))).encode()
    except OSError as error:
        raise Mistake(Script(path, ""), None, f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        script = Script(path, error.object.decode(errors="replace"))
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Mistake(script, line, "this is not UTF-8. Save the file again, as UTF-8") from None


class Scripts:
    """Reads each file when it is first asked for."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.read: dict[str, Script] = {}  # by key
        self.mistakes: dict[str, Mistake] = {}  # of those that are no valid Python
        self._imports: dict[str, list[Path]] = {}

    def add(self, path: Path) -> str:
        """Returns its key."""
        key = key_of(path.relative_to(self.folder).as_posix())
        if key not in self.read:
            self.read[key], self._imports[key] = Script(path, ""), []
            try:
                self.read[key] = Script(path, text := read_file(path).decode())
                self._imports[key] = list(self._imported_files(ast.parse(text, key), path))
            except Mistake as mistake:
                self.mistakes[key] = mistake
            except (SyntaxError, ValueError) as error:
                line = getattr(error, "lineno", None)
                self.mistakes[key] = Mistake(self.read[key], line, cause_of(error))
        return key

    def is_for_the_toy(self, key: str) -> bool:
        """Any other may be a program for the PC, and is not run."""
        texts = [self.read[each].text for each in self.needed_by(key)]
        return (not texts[0] and key in self.mistakes) or any(map(_FOR_THE_TOY.search, texts))

    def needed_by(self, key: str) -> list[str]:
        """The file itself, and then all that it imports from the folder."""
        needed = [key]
        for each in needed:
            needed += [
                k for k in dict.fromkeys(map(self.add, self._imports[each])) if k not in needed
            ]
        return needed

    def _imported_files(self, tree: ast.Module, importer: Path) -> Iterator[Path]:
        packages = [each for each in importer.parents if each.is_relative_to(self.folder)]
        for name, level in _imported_names(tree):
            path = packages[level - 1] if 0 < level < len(packages) else self.folder
            for part in () if name.startswith("simon.") else filter(None, name.split(".")):
                path /= part
                files = path.with_name(f"{part}.py"), path / "__init__.py"
                yield from filter(os.path.isfile, files)


def _imported_names(tree: ast.Module) -> Iterator[tuple[str, int]]:
    """Each dotted name, and the number of dots before it."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name, 0) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((f"{node.module or ''}.{a.name}", node.level) for a in node.names)
