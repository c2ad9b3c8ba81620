"""Looks up every name in a loaded game, also on the paths that play may never take."""

import ast
import dis
import inspect
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from types import CodeType
from typing import Any

from simon_tools.common.importer import FIRMWARE, compile_source
from simon_tools.own_games.calls import offered
from simon_tools.own_games.mistakes import Mistake, Script, advice_for, cause_of
from simon_tools.sim.bench import names, viper
from simon_tools.sim.bench.errors import UnmodelledError
from simon_tools.sim.bench.strict import stock
from simon_tools.sim.bench.strict.budget import HOOK

_UNKNOWN: Any = object()
_LITERALS = {ast.List: [], ast.ListComp: [], ast.Tuple: (), ast.Dict: {}, ast.JoinedStr: ""}
_ASKING = re.compile(r"hasattr|TYPE_CHECKING|__name__|implementation|platform")
_CATCHING = re.compile(r"Exception|(Import|Attribute|Name|NotImplemented|Type)Error")
_MODELS = re.compile(r"simon_tools\.sim\.bench\.(hardware|modules)")
_DEFINING = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def rehearse(scripts: Mapping[str, Script], scope_of: Callable[[str], Any]) -> None:
    """Call it on the bench. `scope_of` gives the globals of a script that has been loaded."""
    trees = {key: ast.parse(script.text) for key, script in scripts.items()}
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    assigned = {n.attr for n in nodes if isinstance(n, ast.Attribute) and _is_stored(n)}
    existing = assigned | set(map(_bound_by, nodes)) | _firmwares_names() | names.ALL
    text = "".join(script.text for script in scripts.values())
    if "namedtuple" in text:
        strings = [n.value for n in nodes if isinstance(n, ast.Constant) and type(n.value) is str]
        existing.update(re.findall(r"\w+", " ".join(strings)))
    if re.search("setattr|__getattr__|__dict__", text):  # then any name may come to exist
        assigned = existing = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    for key, tree in trees.items():
        if scope := scope_of(key):
            rehearsal = _Rehearsal(tree, scope, assigned, existing)
            if found := list(rehearsal.mistakes(compile_source(scripts[key].text, key))):
                raise Mistake(scripts[key], *min(found, key=lambda mistake: mistake[0]))


class _Rehearsal:
    def __init__(
        self, tree: ast.Module, scope: dict[str, Any], assigned: set[str], existing: set[str]
    ) -> None:
        self._tree, self._scope = tree, dict(scope)
        self._assigned, self._existing = assigned, existing
        self._bound = Counter(map(_bound_by, ast.walk(tree)))
        self._arguments = Counter(n.arg for n in ast.walk(tree) if isinstance(n, ast.arg))
        self._guarded: set[int] = set()
        for node in ast.walk(tree):
            if self._is_guard(node):
                self._guarded.update(range(node.lineno, node.end_lineno + 1))  # type: ignore[attr-defined]
            for field in {"annotation", "returns"}.intersection(node._fields):
                setattr(node, field, None)  # MicroPython passes over them

    def mistakes(self, code: CodeType) -> Iterator[tuple[int, str]]:
        yield from self._undefined(code)
        nodes = [node for node in ast.walk(self._tree) if isinstance(node, ast.expr | ast.stmt)]
        for node in sorted(nodes, key=lambda node: isinstance(node, ast.expr)):  # imports first
            try:
                if node.lineno not in self._guarded:
                    self._try(node)
            except UnmodelledError:
                pass  # the Pico has it
            except Exception as error:
                yield node.lineno, cause_of(error)
        yield from self._awaiting_mistakes()

    def _is_guard(self, node: ast.AST) -> bool:
        """Code that asks first, is switched off or is ready to fail may name what a Pico lacks."""
        match node:
            case ast.If(test=ast.Name() as switch) if self._value(switch) is False:
                return True
            case ast.If(test=test) | ast.IfExp(test=test) | ast.BoolOp(values=[test, *_]):
                return bool(_ASKING.search(ast.unparse(test)))
            case ast.Try(handlers=handlers):
                return any(not h.type or _CATCHING.search(ast.unparse(h.type)) for h in handlers)
        return False

    def _undefined(self, code: CodeType) -> Iterator[tuple[int, str]]:
        steps = list(_instructions(code))
        defined = {*self._scope, *self._scope["__builtins__"], *viper.CASTS, "micropython"}
        defined |= {step.argval for step in steps if step.opname in ("STORE_GLOBAL", "STORE_NAME")}
        for step in steps:
            line, name = (step.positions and step.positions.lineno) or 0, step.argval
            if step.opname == "LOAD_GLOBAL" and name not in defined and line not in self._guarded:
                yield line, f"NameError: name '{name}' is not defined{advice_for(name, defined)}"

    def _try(self, node: ast.AST) -> None:
        match node:
            case ast.Import() | ast.ImportFrom():
                exec(compile(ast.Module([node], []), "", "exec"), self._scope)
            case ast.Attribute(attr=name, ctx=ast.Load()):
                if self._value(node) is _UNKNOWN and name not in self._existing:
                    advice = advice_for(name, self._existing)
                    raise AttributeError(f"nothing on the Pico has a .{name}{advice}")
            case ast.Subscript(slice=ast.Slice(step=ast.Constant() | ast.UnaryOp() as step)):
                with suppress(TypeError, ValueError):  # the value or the step is not known
                    stock.Sliced(self._value(node.value))[0 : 0 : ast.literal_eval(step)]
            case ast.BinOp(left=ast.List(elts=items), op=ast.Mult(), right=count):
                if type(times := self._value(count)) is int:
                    self._scope["__builtins__"][HOOK].allocate([0] * min(len(items) * times, 10**6))
            case ast.Call(args=arguments, keywords=keywords):
                function, named = self._value(node.func), {k.arg or "**": 0 for k in keywords}
                if "**" not in named and not any(isinstance(a, ast.Starred) for a in arguments):
                    stock.check_keywords(function, list(named))
                    is_python = inspect.isfunction(function) or inspect.ismethod(function)
                    if is_python and not _is_a_model(function):
                        _check_arguments(node, inspect.signature(function), named)

    def _value(self, node: ast.expr) -> Any:
        """As it is whenever that code runs, or else unknown."""
        match node:
            case ast.Constant(value=value):
                return value
            case ast.Name(id="station") if self._bound["station"] == self._arguments["station"]:
                return offered().station
            case ast.Name(id=name) if name in self._scope:
                may_change = self._bound[name] > 1 or name in self._assigned
                return _UNKNOWN if may_change or self._scope[name] is None else self._scope[name]
            case ast.Name(id=name) if not self._bound[name]:
                return self._scope["__builtins__"].get(name, _UNKNOWN)
            case ast.Attribute(attr=name) if name not in self._assigned:
                owner = self._value(node.value)
                is_computed = isinstance(getattr(type(owner), name, None), property)
                is_unmodelled = _is_a_model(owner) and name in names.ALL
                if not (owner is _UNKNOWN or owner is None or is_computed or is_unmodelled):
                    return getattr(stock.having(name, owner), name)
        return _LITERALS.get(type(node), _UNKNOWN)

    def _function(self, call: ast.Call) -> Any:
        match call.func:
            case ast.Attribute(value=ast.Name(id="race" | "score" | "table" as kind), attr=name):
                is_own = name in self._bound
                return None if is_own else getattr(getattr(offered(), kind), name, None)
        with suppress(AttributeError, UnmodelledError):
            return self._value(call.func)

    def _awaiting_mistakes(self) -> Iterator[tuple[int, str]]:
        """Without its `await` a call does nothing, and nothing complains."""
        for value in _values_used_as_they_are(self._tree):
            if isinstance(value, ast.Call):
                function, call = self._function(value), ast.unparse(value.func)
                if inspect.iscoroutinefunction(function) or call.startswith("asyncio.sleep"):
                    yield value.lineno, f"`await` is missing before {call}(...)"
        for node in ast.walk(self._tree):
            if isinstance(node, ast.Await) and isinstance(node.value, ast.Call):
                function, call = self._function(node.value), ast.unparse(node.value.func)
                is_ours = getattr(function, "__module__", "").startswith("simon.")
                if is_ours and not inspect.iscoroutinefunction(function):
                    yield node.lineno, f"{call}(...) takes no `await`"


def _check_arguments(call: ast.Call, signature: inspect.Signature, named: dict[str, int]) -> None:
    try:
        signature.bind(*call.args, **named)
    except TypeError as error:
        taken = ", ".join(signature.parameters) or "nothing"
        raise TypeError(f"{error}. {ast.unparse(call.func)}() takes: {taken}") from None


def _is_a_model(thing: Any) -> bool:
    """The bench's Pin, say, has less than the Pico's."""
    return bool(_MODELS.match(str(getattr(thing, "__module__", ""))))


def _is_stored(node: ast.Name | ast.Attribute) -> bool:
    return not isinstance(node.ctx, ast.Load)


def _bound_by(node: ast.AST) -> str:
    match node:
        case ast.Name() if _is_stored(node):
            return node.id
        case ast.arg():
            return node.arg
        case ast.alias():
            return node.asname or node.name.partition(".")[0]
    return node.name or "" if isinstance(node, (*_DEFINING, ast.ExceptHandler)) else ""


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _instructions(inner)


@cache
def _firmwares_names() -> set[str]:
    text = "\n".join(path.read_text("utf-8", "replace") for path in FIRMWARE.rglob("*.py"))
    return set(re.findall(r"(?:def |\.|\b(?=[A-Z]))(\w+)", text))


def _values_used_as_they_are(tree: ast.Module) -> Iterator[ast.expr]:
    """Those that are dropped or examined, at once or through a name that is used no other way."""
    looked_at: list[ast.expr] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr | ast.Attribute):
            looked_at.append(node.value)
        elif isinstance(node, ast.If | ast.While | ast.IfExp):
            looked_at.append(node.test)
        elif isinstance(node, ast.UnaryOp):
            looked_at.append(node.operand)
        elif isinstance(node, ast.Compare):
            looked_at.append(node.left)
    yield from looked_at
    handed_on = {
        node.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node not in looked_at
    }
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and all(
            isinstance(name, ast.Name) and name.id not in handed_on for name in node.targets
        ):
            yield node.value
