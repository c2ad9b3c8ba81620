"""Reads KiCad's S-expressions into an ElementTree, where paths can search them."""

import re
from xml.etree.ElementTree import Element, SubElement

_TOKEN = re.compile(r'\(([^\s()]+)|(\))|"((?:[^"\\]|\\.)*)"|([^\s()]+)')


def parse(text: str) -> Element:
    """`(at 1 2)` becomes an element `at`, with two elements `word` in it."""
    stack = [Element("file")]
    for opened, closed, quoted, bare in _TOKEN.findall(text):
        if opened:
            stack.append(SubElement(stack[-1], opened))
        elif closed:
            stack.pop()
        else:
            SubElement(stack[-1], "word").text = quoted or bare
    return stack[0][0]


def words(node: Element, path: str) -> list[str]:
    return [found.text or "" for found in node.iterfind(f"{path}/word")]


def word(node: Element, path: str = ".") -> str:
    """The first one, or nothing."""
    return node.findtext(f"{path}/word", "")
