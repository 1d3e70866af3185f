"""Runs only as much of a notebook as one function needs, so that demonstrations cost nothing."""

from __future__ import annotations

import ast
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from grader.sandbox.child.dependencies import DEFINITIONS, choose
from grader.sandbox.child.wire import RESUMPTIONS


class Statement(NamedTuple):
    file: str
    node: ast.stmt
    flags: int
    """For the `__future__` imports before it, in any cell."""
    is_sure: bool = False


class Notebook:
    def __init__(self, namespace: dict[str, Any]) -> None:
        self.passed_over: list[BaseException] = []
        """The errors of cells that the function may not need."""
        self._namespace = namespace
        self._waiting: deque[Statement] = deque()
        self._failures: list[BaseException] = []
        self._resumptions = 0

    @property
    def can_resume(self) -> bool:
        return bool(self._waiting) and self._resumptions < RESUMPTIONS

    def run(
        self,
        cells: Mapping[str, str],
        function: str,
        others: Iterable[str],
        modules: Collection[str],
    ) -> None:
        """A statement that fails is passed over. The first that mattered is raised at the end."""
        found = list(self._statements(cells, function))
        chosen = choose([each.node for each in found], function, others, modules)
        self._waiting.extend(found[i]._replace(is_sure=is_sure) for i, is_sure in chosen.items())
        self._run_waiting()

    def resume(self) -> None:
        """Goes on after the statement that overran, as Jupyter does after an interrupt."""
        self._resumptions += 1
        if self._resumptions == RESUMPTIONS:  # no time is left for what may be a demonstration
            self._waiting = deque(each for each in self._waiting if each.is_sure)
        self._run_waiting()

    def _run_waiting(self) -> None:
        while self._waiting:
            file, node, flags, is_sure = self._waiting.popleft()
            try:
                code = compile(ast.Module([node], []), file, "exec", flags, dont_inherit=True)
                exec(code, self._namespace)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                (self._failures if is_sure else self.passed_over).append(error)
        if self._failures:
            raise self._failures[0]

    def _statements(self, cells: Mapping[str, str], function: str) -> Iterator[Statement]:
        broken, flags = None, 0
        for file, text in cells.items():
            try:
                body = ast.parse(text, file).body
            except SyntaxError as error:
                self.passed_over.append(error)
                broken = error if f"def {function}(" in text else broken
                continue
            for node in _without_main(body):
                broken = None if _defines(node, function) else broken
                if isinstance(node, ast.ImportFrom) and node.module == "__future__":
                    is_lazy = any(alias.name == "annotations" for alias in node.names)
                    flags |= annotations.compiler_flag if is_lazy else 0
                yield Statement(file, node, flags)
        if broken:  # the function's last version
            self.passed_over.clear()
            raise broken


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
