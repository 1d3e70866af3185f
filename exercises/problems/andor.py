"""An AND/OR tree. Its goals are the terminal nodes: the problems that are solved as they stand."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from exercises.problems.base import Problem, label
from exercises.problems.graph import Edge, Graph
from exercises.problems.typed import TypedGraph


class AndOrTree(Graph):
    """An AND node needs all its children solved. Any other node is an OR node, and needs one."""

    extras = ("is_and",)

    def __init__(
        self, edges: Iterable[Edge], start: str, goals: Iterable[str], ands: Iterable[str]
    ) -> None:
        super().__init__(edges, start, goals)
        self._ands = frozenset(ands)

    def is_and(self, state: str) -> bool:
        return state in self._ands


class TypedTree(TypedGraph):
    """Its states are integers or tuples."""

    extras = AndOrTree.extras
    graph: AndOrTree

    def is_and(self, state: object) -> bool:
        return self.graph.is_and(label(state))


def and_or_tree(typed: bool = False, **fields: Any) -> Problem:
    return TypedTree(AndOrTree(**fields)) if typed else AndOrTree(**fields)


def arc(parent: str, child: str) -> str:
    """An arc of a solution tree, as an answer carries it."""
    return f"{parent} > {child}"
