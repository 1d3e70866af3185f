"""Which of a notebook's statements can matter to a function. The rest are demonstrations.

A statement matters if it sets a name that the function needs, itself or through a function that it
calls, or if it uses a table that the function needs, since it may be filling that table in.
"""

from __future__ import annotations

import ast
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
CONSTANT_PARTS = (ast.Constant, ast.Tuple, ast.UnaryOp, ast.unaryop, ast.Load)
LOOKUPS = frozenset(["eval", "getattr", "globals", "vars"])
"""Code that uses one of these may name a global in a string."""
UNCHANGING = sys.stdlib_module_names - {"sys"}
"""A function that calls into one of these modules does not set it up."""


class Names(NamedTuple):
    """The global names in one statement."""

    sets: set[str]
    """Those that it gives a value, or whose value it changes, as it runs."""
    reads: set[str]
    sets_later: set[str]
    """Those that the functions which it defines would set."""
    reads_now: set[str]
    """Without those that only the functions which it defines would read."""


def choose(
    nodes: Sequence[ast.stmt], function: str, others: Iterable[str], modules: Collection[str]
) -> dict[int, bool]:
    """By index, the statements to run, and whether each is sure to be needed.

    `others` are names that are wanted beside the function. `modules` stand for the notebook itself.
    """
    imports = (n for node in nodes for n in ast.walk(node) if isinstance(n, ast.alias))
    modules = {*modules, *(n.asname or n.name for n in imports if n.name in modules)}
    names = [_names(node, modules) for node in nodes]
    tables = {name for i, node in enumerate(nodes) if _is_table(node) for name in names[i].sets}
    sure, possible = [], []
    for node, own, (reached, set_there) in zip(nodes, names, _calls(names, function), strict=True):
        is_trial = function in reached
        sure.append(set() if is_trial and isinstance(node, ast.For | ast.While) else own.sets)
        possible.append(own.sets | set_there | (set() if is_trial else reached & tables))
    wanted = {function, *others, "sys", "*"}
    certain = _setters(wanted, sure, names)
    return {index: index in certain for index in sorted(_setters(wanted, possible, names))}


def _setters(wanted: set[str], sets: Sequence[set[str]], names: Sequence[Names]) -> set[int]:
    """The statements that set these names, or a name that one of those statements reads."""
    chosen: set[int] = set()
    while more := {i for i, each in enumerate(sets) if i not in chosen and each & wanted}:
        chosen |= more
        wanted = wanted.union(*(names[index].reads for index in more))
    return chosen


def _calls(names: Sequence[Names], function: str) -> Iterator[tuple[set[str], set[str]]]:
    """For each statement, the names that it can reach, and those that the code behind them sets.

    What the graded function does is left out, since to try it is no part of setting it up.
    """
    reads: dict[str, set[str]] = defaultdict(set)
    sets: dict[str, set[str]] = defaultdict(set)
    for each in names:
        reached: set[str] = set()
        more = each.reads_now
        while more:
            reached |= more
            more = set[str]().union(*(reads[name] for name in more)) - reached
        yield reached, set[str]().union(*(sets[name] for name in reached))
        for name in each.sets - {function}:
            reads[name] |= each.reads
            sets[name] |= each.sets_later


def _is_table(node: ast.stmt) -> bool:
    """Whether what it sets may be changed in place."""
    match node:
        case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value):
            return not all(isinstance(n, CONSTANT_PARTS) for n in ast.walk(value))
        case ast.ClassDef():
            return any(_is_table(part) for part in node.body)
    return any(isinstance(n, ast.Assign | ast.AnnAssign) and n.value for n in _now(node))


def _names(node: ast.stmt, modules: Collection[str]) -> Names:
    now = list(_now(node))
    loops = (n.target for n in now if isinstance(n, ast.For))
    counters = {name for target in loops for name in _bound(ast.walk(target))}
    sets_later = set[str]()
    for function in (n for n in now if isinstance(n, FUNCTIONS)):
        inside = list(ast.walk(function))[1:]
        sets_later |= {*_bound(inside), *_changed(inside)} - _locals(function) - UNCHANGING
    if isinstance(node, DEFINITIONS):
        # `@a.register` changes `a`.
        owners = {_owner(n) for n in node.decorator_list if isinstance(n, ast.Attribute)}
        sets = {node.name} | (owners - UNCHANGING)
    else:
        sets = {*_bound(now), *_changed(now)}
    reads = _reads(node, modules) - counters
    reads_now = {name for n in now for name in _read(n, modules)} & reads
    if reads & LOOKUPS:
        reads |= {str(n.value) for n in ast.walk(node) if isinstance(n, ast.Constant)}
    return Names(sets, reads, sets_later, reads_now)


def _now(node: ast.AST) -> Iterator[ast.AST]:
    """Its parts that run at once, but for the variables that a comprehension keeps to itself."""
    yield node
    match node:
        case ast.Assign(targets, ast.Lambda() as function):
            parts = [*targets, function.args]
            yield function
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            parts = _heading(node)
        case ast.comprehension(_, source, tests):
            parts = [source, *tests]
        case _:
            parts = list(ast.iter_child_nodes(node))
    for part in parts:
        yield from _now(part)


def _heading(function: Function) -> list[Any]:
    body = [function.body] if isinstance(function, ast.Lambda) else function.body
    return [part for part in ast.iter_child_nodes(function) if part not in body]


def _locals(function: Function) -> set[str]:
    body = [function.body] if isinstance(function, ast.Lambda) else function.body
    own = [part for statement in body for part in _now(statement)]
    parameters = (n.arg for n in ast.iter_child_nodes(function.args) if isinstance(n, ast.arg))
    shared = {name for n in own if isinstance(n, ast.Global) for name in n.names}
    return {*parameters, *_bound(own)} - shared


def _reads(node: ast.AST, modules: Collection[str]) -> set[str]:
    inner = {part: _reads(part, modules) for part in ast.iter_child_nodes(node)}
    names = set(_read(node, modules)).union(*inner.values())
    if isinstance(node, FUNCTIONS):
        return (names - _locals(node)).union(*(inner[part] for part in _heading(node)))
    if isinstance(node, COMPREHENSIONS):
        own = {name for each in node.generators for name in _bound(ast.walk(each.target))}
        return (names - own) | _reads(node.generators[0].iter, modules)
    return names


def _read(node: ast.AST, modules: Collection[str]) -> list[str]:
    match node:
        case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
            return [name]
        case ast.Attribute(ast.Name(module), name) if module in modules:
            return [name]
        case ast.ImportFrom(module, aliases) if module in modules:
            return [alias.name for alias in aliases]
    return []


def _bound(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.Name(name, ast.Store()):
                yield name
            case ast.alias(name, asname):
                yield asname or name.partition(".")[0]


def _changed(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """The `a` of `a.b[c] = d`, of `a.b.c()` on a line of its own, and of `setattr(a, b, c)`."""
    for node in nodes:
        match node:
            case (
                ast.Attribute(owner, _, ast.Store() | ast.Del())
                | ast.Subscript(owner, _, ast.Store() | ast.Del())
                | ast.Expr(ast.Call(ast.Attribute(owner)))
                | ast.Call(ast.Name("setattr"), [owner, *_])
            ):
                yield _owner(owner)


def _owner(node: ast.AST) -> str:
    """The name that it starts from, if any."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
