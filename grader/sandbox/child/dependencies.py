"""Which of a notebook's statements can matter to a function. The rest are demonstrations.

A statement matters if it, or code that it reaches, sets a name that the function needs, or may
change the value of one in place.
"""

from __future__ import annotations

import ast
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from grader.sandbox.child.changes import (
    DEFINITIONS,
    Changes,
    aliases,
    closure,
    imported,
    owner_of,
)

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
LOOKUPS = frozenset(["eval", "getattr", "globals", "vars"])
"""Code that uses one of these may name a global in a string."""
SETTERS = ("set", "seed")
"""A call into the standard library sets it up only if its name starts so."""


class Names(NamedTuple):
    """The global names in one statement."""

    sets: set[str]
    """Those that it gives a value, or whose value it changes, as it runs."""
    reads: set[str]
    sets_later: set[str]
    """Those that the functions which it defines would set."""
    reads_now: set[str]
    """Without those that only the functions which it defines would read."""
    changes: set[str]
    """Those whose value it may change under another name, such as a parameter's."""
    changes_later: set[str]


def choose(
    nodes: Sequence[ast.stmt], function: str, others: Iterable[str], modules: Collection[str]
) -> dict[int, bool]:
    """By index, the statements to run, and whether each is sure to be needed.

    `others` are names that are wanted beside the function. `modules` stand for the notebook itself.
    """
    parts = [[n for n in ast.walk(node) if not isinstance(n, ast.Constant)] for node in nodes]
    imports = (n for each in parts for n in each if isinstance(n, ast.alias))
    modules = {*modules, *(n.asname or n.name for n in imports if n.name in modules)}
    changes = Changes(parts)
    names = [_names(each, function, modules, changes) for each in parts]
    tables = {name for i, node in enumerate(nodes) if _is_table(node) for name in names[i].sets}
    links = _links(nodes, parts, names)
    sure, possible = [], []
    for node, own, (reached, there) in zip(nodes, names, _calls(names, function), strict=True):
        changed = closure(own.changes.union(*(each.changes_later for each in there)), links)
        possible.append(own.sets.union(changed & tables, *(each.sets_later for each in there)))
        if _foreign_imports(node):  # a helper file may act as it is imported
            possible[-1].add("*")
        if isinstance(node, DEFINITIONS):
            sure.append(possible[-1])
        else:
            sure.append(own.sets & {function} if function in reached else own.sets)
    wanted = {function, *others, "sys", "*"}
    certain = _setters(wanted, sure, names)
    return {index: index in certain for index in sorted(_setters(wanted, possible, names))}


def called(nodes: Iterable[ast.stmt]) -> set[str]:
    """The global names that are called by the last version of each function and class."""
    last = {node.name: node for node in nodes if isinstance(node, DEFINITIONS)}
    return {name for node in last.values() for name in _callees(ast.walk(node)) & _reads(node, ())}


def _setters(wanted: set[str], sets: Sequence[set[str]], names: Sequence[Names]) -> set[int]:
    """The statements that set these names, or a name that one of those statements reads."""
    chosen: set[int] = set()
    while more := {i for i, each in enumerate(sets) if i not in chosen and each & wanted}:
        chosen |= more
        wanted = wanted.union(*(names[index].reads for index in more))
    return chosen


def _calls(names: Sequence[Names], function: str) -> Iterator[tuple[set[str], list[Names]]]:
    """For each statement, the names that it can reach, and the statements behind them.

    What the graded function does is left out, since to try it is no part of setting it up.
    """
    reads: dict[str, set[str]] = defaultdict(set)
    setters: dict[str, list[Names]] = defaultdict(list)
    for each in names:
        reached = closure(each.reads_now, reads)
        yield reached, [setter for name in reached for setter in setters[name]]
        for name in each.sets - {function}:
            reads[name] |= each.reads
            setters[name] += [each] if each.sets_later or each.changes_later else []


def _links(
    nodes: Sequence[ast.stmt], parts: Sequence[Sequence[ast.AST]], names: Sequence[Names]
) -> dict[str, set[str]]:
    """For each global name, result and attribute, the globals whose value it may be part of."""
    links: dict[str, set[str]] = defaultdict(set)
    for node, each, own in zip(nodes, parts, names, strict=True):
        inner = aliases(each)
        for name in _outer(inner, own.sets | own.sets_later):
            links[name] |= _outer(closure(inner[name], inner), own.reads)
        if isinstance(node, ast.ClassDef):  # its instances share its tables
            for name in _bound(
                part for table in filter(_is_table, node.body) for part in _now(table)
            ):
                links[f".{name}"].add(node.name)
    return links


def _outer(names: Iterable[str], global_names: set[str]) -> set[str]:
    return {name for name in names if name in global_names or not name.isidentifier()}


def _is_table(node: ast.stmt) -> bool:
    """Whether what it sets may be changed in place."""
    values = (n.value for n in _now(node) if isinstance(n, ast.Assign | ast.AnnAssign))
    is_named = isinstance(node, ast.ClassDef | ast.ImportFrom)
    return is_named or not all(_is_constant(value) for value in values if value)


def _is_constant(node: ast.expr) -> bool:
    match node:
        case ast.Constant() | ast.UnaryOp() | ast.Call(ast.Name("float" | "int" | "len" | "range")):
            return True
        case ast.Tuple(items):
            return all(map(_is_constant, items))
        case ast.BinOp(left, _, right):
            return _is_constant(left) and _is_constant(right)
    return False


def _names(
    parts: Sequence[ast.AST], function: str, modules: Collection[str], changes: Changes
) -> Names:
    node = parts[0]
    now = list(_now(node))
    loops = (n.target for n in now if isinstance(n, ast.For))
    counters = {name for target in loops for name in _bound(ast.walk(target))}
    functions = [n for n in now if isinstance(n, FUNCTIONS)]
    sets_later = set[str]()
    for each in functions:
        inside = list(ast.walk(each))[1:]
        sets_later |= {*_bound(inside), *_changed(inside, changes.libraries)} - _locals(each)
    if isinstance(node, DEFINITIONS):
        # `@a.register` changes `a`.
        owners = {owner_of(n) for n in node.decorator_list if isinstance(n, ast.Attribute)}
        sets = {node.name} | (owners - changes.libraries)
    else:
        # What a trial of the function returns is no part of it, whatever name it is given.
        trials = (n for n in now if isinstance(n, ast.Assign) and function in _callees(_now(n)))
        results = {n for trial in trials for target in trial.targets for n in ast.walk(target)}
        kept = [n for n in now if n not in results]
        sets = {*_bound(kept), *_changed(kept, changes.libraries)}
    reads = _reads(node, modules) - counters
    reads_now = {name for n in now for name in _read(n, modules)} & reads
    changed = _outer(changes.made_by(now), reads)
    changed_later = _outer(changes.made_by(parts), reads) if functions else set()
    if reads & LOOKUPS:
        reads |= {str(n.value) for n in ast.walk(node) if isinstance(n, ast.Constant)}
    return Names(sets, reads, sets_later, reads_now, changed, changed_later)


def _callees(nodes: Iterable[ast.AST]) -> set[str]:
    return {n.func.id for n in nodes if isinstance(n, ast.Call) and isinstance(n.func, ast.Name)}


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
        if not isinstance(part, ast.Constant):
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
    if isinstance(node, ast.Constant):
        return set()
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
        case ast.ImportFrom():  # what is done to the module may bear on its names
            return _foreign_imports(node)
    return []


def _foreign_imports(node: ast.AST) -> list[str]:
    """The packages outside the standard library that this statement imports from."""
    return [package for _, package in imported([node]) if package not in sys.stdlib_module_names]


def _bound(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.Name(name, ast.Store()):
                yield name
            case ast.alias(name, asname):
                yield asname or name.partition(".")[0]


def _changed(nodes: Iterable[ast.AST], libraries: Collection[str]) -> Iterator[str]:
    """The `a` of `a.b[c] = d`, of `a.b.c()` on a line of its own, and of `setattr(a, b, c)`."""
    for node in nodes:
        match node:
            case ast.Call(ast.Name("setrecursionlimit") | ast.Attribute(_, "setrecursionlimit")):
                yield "sys"
            case ast.Expr(ast.Call(ast.Attribute(owner, method))):
                if owner_of(owner) not in libraries or method.startswith(SETTERS):
                    yield owner_of(owner)
            case (
                ast.Attribute(owner, _, ast.Store() | ast.Del())
                | ast.Subscript(owner, _, ast.Store() | ast.Del())
                | ast.Call(ast.Name("setattr"), [owner, *_])
            ):
                yield owner_of(owner)
