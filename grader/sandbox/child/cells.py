"""Runs only as much of a notebook as one function needs, so that demonstrations cost nothing."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Statement(NamedTuple):
    file: str
    node: ast.stmt
    sets: frozenset[str]
    """The global names that it gives a value, or whose value it may change."""
    reads: frozenset[str]


def run_cells(cells: Mapping[str, bytes | str], function: str, namespace: dict[str, Any]) -> None:
    """A statement that fails is passed over. The first failure is raised at the end."""
    statements = list(_statements(cells, function))
    needed = {function, "sys", "*"}
    chosen: dict[int, Statement] = {}
    while more := {
        index: each
        for index, each in enumerate(statements)
        if index not in chosen and each.sets & needed and not _tries(each, function)
    }:
        chosen |= more
        needed.update(*(each.reads for each in more.values()))
    failures = []
    for _, (file, node, _, _) in sorted(chosen.items()):
        try:
            exec(compile(ast.Module([node], []), file, "exec", dont_inherit=True), namespace)
        except Exception as error:
            failures.append(error)
    if failures:
        raise failures[0]


def _statements(cells: Mapping[str, bytes | str], function: str) -> Iterator[Statement]:
    broken = None
    for file, source in cells.items():
        text = source if isinstance(source, str) else source.decode()
        try:
            body = ast.parse(text, file).body
        except SyntaxError as error:
            broken = error if f"def {function}(" in text else broken
            continue
        for node in body:
            statement = Statement(file, node, frozenset(_sets(node)), frozenset(_reads(node)))
            broken = None if function in statement.sets else broken
            yield statement
    if broken:  # the function's last version
        raise broken


def _tries(statement: Statement, function: str) -> bool:
    return function in statement.reads and not isinstance(statement.node, DEFINITIONS)


def _sets(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            yield node.name
        case ast.alias(name, asname):
            yield asname or name.partition(".")[0]
        case ast.Name(name, ast.Store()):
            yield name
        case (
            ast.Attribute(ast.Name(name), _, ast.Store())
            | ast.Subscript(ast.Name(name), _, ast.Store())
            | ast.Expr(ast.Call(ast.Attribute(ast.Name(name))))
        ):
            yield name
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _sets(child)


def _reads(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Name):
        return set() if isinstance(node.ctx, ast.Store) else {node.id}
    names = set[str]().union(*map(_reads, ast.iter_child_nodes(node)))
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        inside = list(ast.walk(node))
        local = {n.arg for n in inside if isinstance(n, ast.arg)}
        local |= {n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        local -= {name for n in inside if isinstance(n, ast.Global) for name in n.names}
        outside = [*node.args.defaults, *getattr(node, "decorator_list", ())]
        names = (names - local).union(*map(_reads, outside))
    return names
