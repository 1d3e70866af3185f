"""Runs only as much of a notebook as one function needs, so that demonstrations cost nothing."""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from time import process_time
from traceback import clear_frames
from typing import Any, NamedTuple

from exercises.faults import Faulty
from exercises.interfaces.model import Interface
from exercises.message import Message
from grader.sandbox.child.changes import DEFINITIONS
from grader.sandbox.child.dependencies import called, choose
from grader.sandbox.child.faults import at
from grader.sandbox.child.wire import PATIENCE, RESTARTS, Order
from grader.submissions.notebooks import Cell


class Statement(NamedTuple):
    cell: Cell
    node: ast.stmt
    flags: int
    """For the `__future__` imports before it, in any cell."""
    place: str
    """Tells it from the others, whichever function is graded."""


class Notebook:
    def __init__(self, order: Order, namespace: dict[str, Any]) -> None:
        self.passed_over: list[BaseException] = []
        """The errors of cells that the function may not need."""
        self.can_restart = False
        """Whether a fresh child would go on without the statement that is running."""
        self._order = order
        self._namespace = namespace

    def run(
        self,
        cells: Sequence[Cell],
        interface: Interface,
        modules: Collection[str],
        announce: Callable[[str], None],
    ) -> None:
        """A statement that fails is passed over. The first that mattered is raised at the end."""
        function, turn = self._order.function, self._order.import_seconds
        # An export is a script too: its guard keeps a grader out, and its last definitions count.
        is_in_jupyter = not any(cell.file.endswith(".py") for cell in cells)
        found = list(self._statements(cells, function, is_in_jupyter))
        chosen = choose([each.node for each in found], function, interface.globals_used, modules)
        exercises = self._order.exercises.union(interface.functions.values())
        for index in _namesakes(found, chosen, function, exercises) if is_in_jupyter else ():
            chosen.pop(index, None)
        helpers = {function, *called(found[index].node for index in chosen if chosen[index])}
        failures: list[BaseException] = []
        start, skips = process_time(), 0
        for index, is_sure in chosen.items():
            statement = found[index]
            errors = failures if is_sure and self._is_missed(statement.node) else self.passed_over
            if statement.place in self._order.skipped:
                skips += 1
                errors.append(_overrun(statement))
            elif is_sure or skips + (process_time() - start) / turn < PATIENCE:
                self.can_restart = skips < RESTARTS
                announce(statement.place)
                errors += self._execute(statement, helpers)
        if failures:
            raise failures[0]

    def run_imported(self, cells: Sequence[Cell]) -> None:
        """All of it, since there is no telling what the importer needs."""
        for statement in self._statements(cells, "", runs_main=False):
            self.passed_over += self._execute(statement, set())

    def _is_missed(self, node: ast.stmt) -> bool:
        """A bare call, or a new value for an old name, may well be a demonstration."""
        match node:
            case ast.Assign([ast.Name(name)]):
                return name not in self._namespace
        return not isinstance(node, ast.Expr)

    def _execute(self, statement: Statement, helpers: set[str]) -> list[BaseException]:
        """Returns its error, if any. No result takes the name of a function that is called."""
        namespace = self._namespace
        before = {name: namespace[name] for name in helpers if callable(namespace.get(name))}
        cell, node, flags, _ = statement
        try:
            exec(compile(ast.Module([node], []), cell.file, "exec", flags, True), namespace)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            clear_frames(error.__traceback__)  # or the cases would go without their memory
            return [error]
        finally:
            namespace |= {k: v for k, v in before.items() if not callable(namespace.get(k))}
        return []

    def _statements(
        self, cells: Sequence[Cell], function: str, runs_main: bool
    ) -> Iterator[Statement]:
        broken, flags = None, 0
        for cell in cells:
            try:
                body = _parsed(cell)
            except SyntaxError as error:
                self.passed_over.append(error)
                broken = error if f"def {function}(" in cell.text else broken
                continue
            for index, node in enumerate(_without_main(body) if runs_main else body):
                broken = None if _defines(node, function) else broken
                if isinstance(node, ast.ImportFrom) and node.module == "__future__":
                    is_lazy = any(alias.name == "annotations" for alias in node.names)
                    flags |= annotations.compiler_flag if is_lazy else 0
                yield Statement(cell, node, flags, f"{cell.number}:{index}")
        if broken:  # the function's last version
            self.passed_over.clear()
            raise broken


def script_of(cells: Iterable[Cell]) -> str:
    """An export as Python can read it, line for line: without the cells that it cannot."""
    parts = []
    for cell in (cell for cell in cells if not cell.is_one_line):
        try:
            ast.parse(cell.text)
            parts.append(cell.text)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            parts.append("\n" * cell.text.count("\n"))
    return "".join(parts)


def _parsed(cell: Cell) -> list[ast.stmt]:
    """With the line numbers of its file."""
    try:
        tree = ast.parse("\n" * (cell.line - 1) + cell.text, cell.file)
    except SyntaxError as error:
        error.lineno = cell.line if cell.is_one_line else error.lineno
        raise
    for node in ast.walk(tree) if cell.is_one_line else ():
        vars(node).update(lineno=cell.line, end_lineno=cell.line, col_offset=0, end_col_offset=0)
    return tree.body


def _namesakes(
    found: Sequence[Statement], chosen: Mapping[int, bool], function: str, exercises: frozenset[str]
) -> Iterator[int]:
    """Later definitions that are for another exercise, and correct nothing of this one's.

    They start in that exercise's cell, if it redefines a helper from this one's.
    """
    names = {i: node.name for i, (_, node, *_) in enumerate(found) if isinstance(node, DEFINITIONS)}
    cells = [list(cell) for _, cell in groupby(names, lambda index: found[index].cell)]
    defined = [{names[index] for index in cell} for cell in cells]
    home = max((n for n, each in enumerate(defined) if function in each), default=len(cells))
    needed = {name for index, name in names.items() if chosen.get(index)}
    known, taken = set[str]().union(*defined[: home + 1]) - exercises, set[str]()
    for cell, own in zip(cells[home + 1 :], defined[home + 1 :], strict=True):
        if own & (exercises - needed) and own & known & defined[home]:
            taken |= own & known
        yield from (index for index in cell if names[index] in taken)


def _overrun(statement: Statement) -> Faulty:
    error = Faulty("time", Message("faults:statement-skipped"))
    error.fault = at(error.fault, (statement.cell.file, statement.node.lineno))
    return error


def _without_main(body: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    """In Jupyter, `__name__` is "__main__"."""
    for node in body:
        match node:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
                yield from node.body
            case _:
                yield node


def _defines(node: ast.stmt, function: str) -> bool:
    if isinstance(node, ast.Assign):
        return any(isinstance(each, ast.Name) and each.id == function for each in node.targets)
    return isinstance(node, DEFINITIONS) and node.name == function
