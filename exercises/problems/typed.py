"""A graph whose states need not be text, and whose actions are not the names of its states."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from exercises.problems.base import Problem, label
from exercises.problems.graph import Edge, Graph


def value_of(name: str) -> Hashable:
    """The state that a name stands for: `7` is an integer, `(1, 2)` a tuple, and the rest text."""
    try:
        if name.startswith("(") and name.endswith(")"):
            return tuple(int(part) for part in name[1:-1].split(",") if part)
        return int(name)
    except ValueError:
        return name


class TypedGraph(Problem):
    """The moves from a state are `move1`, `move2` and so on. Each gives a newly made state."""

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
        moves = enumerate(self._graph.successors(label(state)), 1)
        return [(value_of(child), f"move{number}", cost) for number, (child, _, cost) in moves]

    def heuristic(self, state: Any) -> float:
        return self._graph.heuristic(label(state))
