"""A graph whose states need not be text, and whose actions are not the names of its states."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from exercises.problems.base import Problem, label
from exercises.problems.graph import Graph

ACTIONS = ("North", "South", "step aside", "East", "West")
"""The first moves from every state. As in a real problem, a name recurs along a path."""


def value_of(name: str) -> Hashable:
    """The state that a name stands for: `7` is an integer, `(1, 2)` a tuple, and the rest text."""
    try:
        if name.startswith("(") and name.endswith(")"):
            return tuple(int(part) for part in name[1:-1].split(",") if part)
        return int(name)
    except ValueError:
        return name


def typed_graph(**fields: Any) -> Problem:
    graph = GraphWithActions(**fields)
    return graph if isinstance(value_of(fields["start"]), str) else TypedGraph(graph)


class GraphWithActions(Graph):
    def __init__(self, **fields: Any) -> None:
        super().__init__(**fields)
        for moves in self._moves.values():
            for index, (child, _, cost) in enumerate(moves):
                action = ACTIONS[index] if index < len(ACTIONS) else f"move {index + 1}"
                moves[index] = child, action, cost


class TypedGraph(Problem):
    """A state is made anew for each move, so `is` cannot stand in for `==`."""

    def __init__(self, graph: Graph) -> None:
        self.start = value_of(label(graph.start))
        self.goals = frozenset(value_of(label(goal)) for goal in graph.goals)
        self.graph = graph

    def is_goal(self, state: Any) -> bool:
        return self.graph.is_goal(label(state))

    def successors(self, state: Any) -> list[tuple[Any, str, float]]:
        moves = self.graph.successors(label(state))
        return [(value_of(child), action, cost) for child, action, cost in moves]

    def heuristic(self, state: Any) -> float:
        return self.graph.heuristic(label(state))
