"""A graph whose states need not be text, and whose actions are not the names of its states."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from exercises.problems.base import Problem, label
from exercises.problems.graph import Edge, Graph

ACTIONS = ("North", "South", "step aside", "East", "West")
"""The first moves from every state. As in a real problem, a name recurs along a path."""


def value_of(name: str) -> Hashable:
    """The state that a name stands for: `7` is an integer, `(1, 2)` a tuple, and the rest text."""
    if name[:1].isalpha():
        return name
    try:
        if name.startswith("(") and name.endswith(")"):
            return tuple(int(part) for part in name[1:-1].split(",") if part)
        return int(name)
    except ValueError:
        return name


class TypedGraph(Problem):
    """An integer or a tuple is made anew for each move, so `is` cannot stand in for `==`."""

    def __init__(
        self,
        edges: Iterable[Edge],
        start: str,
        goals: Iterable[str],
        directed: bool = True,
        heuristic: Mapping[str, float] | None = None,
    ) -> None:
        self.start = value_of(start)
        self._graph = Graph(edges, start, goals, directed, heuristic)

    def is_goal(self, state: Any) -> bool:
        return self._graph.is_goal(label(state))

    def successors(self, state: Any) -> list[tuple[Any, str, float]]:
        return [
            (value_of(child), ACTIONS[index] if ACTIONS[index:] else f"move {index + 1}", cost)
            for index, (child, _, cost) in enumerate(self._graph.successors(label(state)))
        ]

    def heuristic(self, state: Any) -> float:
        return self._graph.heuristic(label(state))
