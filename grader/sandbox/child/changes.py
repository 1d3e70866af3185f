"""Which values a notebook's code may change in place, under whatever name it has them.

Beside plain names, `f()` stands for what `f` returns, and `.a` for any attribute called `a`.
"""

from __future__ import annotations

import ast
import builtins
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
RECEIVERS = frozenset(["self", "cls"])
MUTATORS = """
    add append appendleft clear difference_update discard extend extendleft insert pop popitem
    popleft put remove reverse rotate setdefault sort update __setitem__
"""
WRITER_NAMES = """
    delattr heapify heappop heappush heappushpop heapreplace insort insort_left insort_right next
    setattr setitem shuffle
"""
LIBRARY_WRITERS = frozenset(WRITER_NAMES.split())
"""Each changes its first argument."""


class Changes:
    def __init__(self, statements: Iterable[Sequence[ast.AST]]) -> None:
        """Each statement is given as all its parts."""
        parts = [part for statement in statements for part in statement]
        imports = dict(imported(parts))
        definitions = {n: list(ast.walk(n)) for n in parts if isinstance(n, DEFINITIONS)}
        in_classes = {m for n in parts if isinstance(n, ast.ClassDef) for m in (n, *n.body)}
        self.libraries = {name for name in imports if imports[name] in sys.stdlib_module_names}
        self._foreign = {name for name in imports if imports[name] != "exercises"} - self.libraries
        self._known = {*vars(builtins), *imports, *(n.name for n in definitions), "display"}
        self._known -= self._foreign
        self._mutators = set(MUTATORS.split())
        """The methods that change their object."""
        self._writers: set[str] = set()
        """The functions, methods and classes that change an argument."""
        size = 0
        while size < len(self._mutators) + len(self._writers):
            size = len(self._mutators) + len(self._writers)
            for node, inside in definitions.items():
                changed = self.made_by(inside) & {n.arg for n in inside if isinstance(n, ast.arg)}
                if changed & RECEIVERS:
                    self._mutators.add(node.name)
                if changed - RECEIVERS if node in in_classes else changed:
                    self._writers.add(node.name)

    def made_by(self, parts: Sequence[ast.AST]) -> set[str]:
        return closure(held(*(n for part in parts for n in self._operands(part))), aliases(parts))

    def _operands(self, node: ast.AST) -> Sequence[ast.AST]:
        """The expressions whose value it may change. Code that is not in sight may do anything."""
        match node:
            case (
                ast.Attribute(owner, _, ast.Store() | ast.Del())
                | ast.Subscript(owner, _, ast.Store() | ast.Del())
                | ast.AugAssign(owner)
            ):
                return [owner]
            case ast.Attribute(owner, name) if name in self._mutators:
                return [owner]
            case ast.Call(ast.Name(name) | ast.Attribute(_, name), given) if (
                name in LIBRARY_WRITERS
            ):
                return given[:1]
            case ast.Call(ast.Name(name), given):
                handed = {each.id for each in given if isinstance(each, ast.Name)}
                return [node] if name not in self._known or {name, *handed} & self._writers else []
            case ast.Call(ast.Attribute(owner, name), given, named):
                is_writer = name in self._writers or owner_of(owner) in self._foreign
                return [*given, *named] if is_writer else []
            case ast.Expr(ast.Call(ast.Attribute(owner))):
                return [owner]
        return []


def aliases(parts: Iterable[ast.AST]) -> dict[str, set[str]]:
    """For each name that is given a value here, the names whose value it may be part of."""
    found: dict[str, set[str]] = defaultdict(set)
    for node in parts:
        match node:
            case ast.Assign(targets, value):
                pairs = [(target, value) for target in targets]
            case (
                ast.AnnAssign(target, _, ast.expr() as value)
                | ast.NamedExpr(target, value)
                | ast.For(target, value)
                | ast.comprehension(target, value)
                | ast.withitem(value, ast.expr() as target)
            ):
                pairs = [(target, value)]
            case ast.arguments(defaults=values):
                named = reversed([*node.posonlyargs, *node.args])
                for parameter, default in zip(named, reversed(values), strict=False):
                    found[parameter.arg] |= held(default)
                continue
            case ast.FunctionDef(name):
                results = held(*(n for n in ast.walk(node) if isinstance(n, ast.Return)))
                found[f"{name}()"] |= results
                found[f".{name}"] |= results
                continue
            case _:
                continue
        for target, value in pairs:
            for each in ast.walk(target):
                match each:
                    case ast.Name(name, ast.Store()):
                        found[name] |= held(value)
                        found[f"{name}()"] |= held(value)
                    case ast.Attribute(_, name, ast.Store()):
                        found[f".{name}"] |= held(value)
    return found


def held(*expressions: ast.AST) -> set[str]:
    """The names whose value these may be, or hold, or be part of."""
    names = set()
    for node in expressions:
        match node:
            case ast.Constant() | ast.Compare() | ast.UnaryOp() | ast.JoinedStr():
                pass
            case ast.Name(name):
                names.add(name)
            case ast.Attribute(owner, name):
                names |= {f".{name}", *held(owner)}
            case ast.Subscript(owner):
                names |= held(owner)
            case ast.Call(ast.Name(name), given, named):
                names |= {f"{name}()", *held(*given, *named)}
            case _:
                names |= held(*ast.iter_child_nodes(node))
    return names


def closure(names: set[str], links: Mapping[str, set[str]]) -> set[str]:
    """These names, and all that their links lead to."""
    found: set[str] = set()
    while names:
        found |= names
        names = set[str]().union(*(links.get(name, ()) for name in names)) - found
    return found


def owner_of(node: ast.AST) -> str:
    """The name that it starts from, if any."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def imported(parts: Iterable[ast.AST]) -> Iterator[tuple[str, str]]:
    """Each imported name, with the package that it comes from."""
    for node in parts:
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            module = getattr(node, "module", None) or alias.name
            yield alias.asname or alias.name.partition(".")[0], module.partition(".")[0]
