"""Viper functions under CPython: pointers, and arithmetic that wraps as a signed 32-bit int's."""

import ast
import ctypes
import operator
import sys
from array import array
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from types import CodeType
from typing import Any

from simon_tools.common.facts import voice_file
from simon_tools.sim.bench.hardware.memory import PERIPHERALS, WORD, Memory, Pointer, signed

CASTS = ("int", "ptr8", "ptr16", "ptr32")

_EMITTERS = ("micropython.viper", "micropython.native")
_DECODER = ("_decode", "block", "address", "loudest")  # the built-in voice's, and its arguments
_SMALL = 0x3FFFFFFF  # CPython compares integers up to this far faster than it calls a function
_CAN_OVERFLOW = (ast.Add, ast.Sub, ast.Mult, ast.LShift)
# Unlike a memoryview, these cut a stored value to their width, as a pointer does.
_ITEMS: dict[int, Any] = {1: ctypes.c_uint8, 2: ctypes.c_uint16, 4: ctypes.c_int32}
_array_type = cache(operator.mul)  # ctypes would forget each, and make it anew at every boot


def _items(view: memoryview, size: int) -> Any:
    length = view.nbytes // size
    if view.readonly:
        return view.cast("B")[: length * size].cast(_ITEMS[size]._type_.replace("l", "i"))
    return _array_type(_ITEMS[size], length).from_buffer(view)


@lru_cache(maxsize=16)
def _blocks_decoded(_decoder: CodeType, _loudest: int) -> dict[bytes, bytes]:
    return {}


def _decoding_once(memory: Memory, decode: Any) -> Callable[[bytearray, int, int], None]:
    """Speech would take a third of the bench's time, and the same blocks come again and again."""
    at_volume = lru_cache(partial(_blocks_decoded, decode.__code__))

    def decode_once(block: bytearray, address: int, loudest: int) -> None:
        known, codes = at_volume(loudest), bytes(block)
        levels = memory.span(address, 2 * voice_file.BLOCK_SAMPLES)
        if codes not in known:
            decode(block, address, loudest)
            known[codes] = bytes(levels)
        levels[:] = known[codes]

    return decode_once


def builtins(memory: Memory) -> dict[str, object]:
    def as_int(value: Any) -> int:
        if isinstance(value, int):
            return int(value) if -_SMALL < value < _SMALL else signed(value)
        if isinstance(value, float):
            raise TypeError("can't convert float to int")
        return signed(value.address if isinstance(value, Pointer) else memory.address_of(value))

    def pointer(size: int) -> Callable[[Any], Any]:
        of_arrays: dict[int, Any] = {}  # by id. The drivers point at their state in every call

        @cache
        def at(address: int) -> Any:
            if address & WORD >= PERIPHERALS:
                return Pointer(memory, address & WORD, size, stride=size)
            return _items(memory.bytes_from(address), size)

        def cast(target: Any) -> Any:
            if type(target) is int:
                return at(target)
            if id(target) in of_arrays:
                return of_arrays[id(target)]
            if isinstance(target, Pointer):
                return at(target.address)
            items = _items(memoryview(target), size)
            # While a pointer is kept, its array cannot grow. A builder's may have to.
            is_firmware = sys._getframe(1).f_globals["__name__"].startswith("simon.")
            if is_firmware and isinstance(target, array):
                of_arrays[id(target)] = items
            return items

        return cast

    # Only viper functions are rewritten to these names, since no others have casts on a Pico.
    return {
        "__viper_ptr8__": pointer(1),
        "__viper_ptr16__": pointer(2),
        "__viper_ptr32__": pointer(4),
        "__viper_int__": as_int,
        "__viper_decoder__": partial(_decoding_once, memory),
    }


def is_viper(function: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    return any(ast.unparse(each) == "micropython.viper" for each in function.decorator_list)


def annotation(node: ast.expr | None) -> str:
    return node.id if isinstance(node, ast.Name) else ""


def _cast(name: str, value: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(f"__viper_{name}__", ast.Load()), [value], [])


class _Wrapper(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        name = annotation(node.func)
        return _cast(name, node.args[0]) if name in CASTS else node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if not isinstance(node.op, _CAN_OVERFLOW):
            return node
        test = f"_v if -{_SMALL} < (_v := 0) < {_SMALL} else __viper_int__(_v)"
        wrapped: Any = ast.parse(test, mode="eval").body
        for part in ast.walk(wrapped):
            ast.copy_location(part, node)
        wrapped.test.comparators[0].value = node
        return wrapped  # type: ignore[no-any-return]

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        if not isinstance(node.target, ast.Name):
            return self.generic_visit(node)
        value = ast.BinOp(ast.Name(node.target.id, ast.Load()), node.op, node.value)
        ast.copy_location(value, node)
        return ast.copy_location(ast.Assign([node.target], self.visit(value)), node)


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Far quicker than a walk through every expression too."""
    for field in ("body", "orelse", "handlers", "finalbody"):
        children = getattr(node, field, None)
        for child in children if isinstance(children, list) else ():
            yield child
            yield from _statements(child)


def rewrite(module: ast.AST) -> ast.AST:
    for function in list(_statements(module)):
        if isinstance(function, ast.FunctionDef) and is_viper(function):
            wrapper = _Wrapper()
            casts: list[ast.stmt] = [
                ast.Assign(
                    [ast.Name(argument.arg, ast.Store())],
                    _cast(annotation(argument.annotation), ast.Name(argument.arg, ast.Load())),
                )
                for argument in function.args.args
                if annotation(argument.annotation) in CASTS
            ]
            function.body = casts + [wrapper.visit(statement) for statement in function.body]
            if (function.name, *(each.arg for each in function.args.args)) == _DECODER:
                function.decorator_list.append(ast.Name("__viper_decoder__", ast.Load()))
            ast.fix_missing_locations(function)
        if isinstance(function, ast.FunctionDef):  # MicroPython needs no import for these
            function.decorator_list = [
                each for each in function.decorator_list if ast.unparse(each) not in _EMITTERS
            ]
    return module
