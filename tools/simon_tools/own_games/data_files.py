"""Reads the files that a game opens, by the names that its code spells out."""

import ast
import glob
import re
from collections.abc import Iterator
from pathlib import Path

from simon_tools.own_games.mistakes import Mistake, Script
from simon_tools.own_games.scripts import FOLDER, key_of, read_file

_MOST_KB = 300  # of one game's. The built-in voice gives way to them
_TEXT = (".csv", ".json", ".tsv", ".txt")
_FIELD = re.compile(r"\{[^{}]*\}|%\d*[ds]")
_OF_A_FILE = re.compile(r"\.[A-Za-z]\w*$|\w/")


def read_data(texts: list[str], folder: Path) -> dict[str, bytes]:
    """By their paths on the Pico."""
    data: dict[str, bytes] = {}
    for path in _named_in(texts, folder):
        if path.stat().st_size + sum(map(len, data.values())) > _MOST_KB * 1000:
            raise Mistake(Script(path, ""), None, f"a game's files may have {_MOST_KB} KB in all")
        key = key_of(path.relative_to(folder).as_posix())
        data[key] = read_file(path, is_text=path.suffix.lower() in _TEXT)
    return data


def _named_in(texts: list[str], folder: Path) -> list[Path]:
    """A name may have blanks, as f"level{n}.json" has. A folder's name stands for all in it."""
    found: set[Path] = set()
    patterns = {pattern for text in texts for pattern in _patterns(ast.parse(text))}
    for pattern in patterns if any(re.search(r"\bopen\(", text) for text in texts) else ():
        pattern = pattern.removeprefix(f"/{FOLDER}/")
        if "*" not in pattern or _OF_A_FILE.search(pattern):
            for each in {pattern, pattern.removeprefix("*/")}:
                found.update(_matching(each.removeprefix("./"), folder))
    return sorted(path for path in found if path.suffix.lower() != ".py")


def _patterns(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant | ast.JoinedStr | ast.BinOp):
            yield re.sub(r"\*+", "*", _pattern(node))


def _pattern(node: ast.expr) -> str:
    match node:
        case ast.Constant(value=str(text)):
            return _FIELD.sub("*", glob.escape(text))
        case ast.JoinedStr(values=parts):
            return "".join(map(_pattern, parts))
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            return _pattern(left) + _pattern(right)
    return "*"


def _matching(pattern: str, folder: Path) -> Iterator[Path]:
    """Never a hidden file, nor one outside the folder."""
    if pattern.isprintable() and all(re.match(r"[^.:][^:\\]*$", p) for p in pattern.split("/")):
        for each in (pattern, f"{pattern}/*"):
            yield from filter(Path.is_file, map(folder.joinpath, glob.glob(each, root_dir=folder)))
