"""A problem seen from its goals, for the half of a bidirectional search that starts there."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, NamedTuple

from exercises.problems.base import Problem, label
from exercises.problems.graph import Graph
from exercises.problems.maze import Maze
from exercises.problems.puzzle import Puzzle
from exercises.problems.typed import TypedGraph, value_of

REVERSIBLE_KINDS = ("graph", "typed", "maze", "puzzle")
BACK = "←"
"""Marks the label of a state that the backward half has reached."""

Move = tuple[Any, str, float]


class Backward(NamedTuple):
    goals: tuple[Hashable, ...]
    predecessors: Callable[[Any], list[Move]]


@lru_cache(maxsize=256)
def backward(problem: Problem) -> Backward:
    if isinstance(problem, Maze | Puzzle):
        goals: list[Hashable] = [*problem.goals]
        return Backward(tuple(sorted(goals, key=label)), lambda state: _undone(problem, state))
    graph = problem.graph if isinstance(problem, TypedGraph) else problem
    assert isinstance(graph, Graph)
    state_of = value_of if graph is not problem else str
    into: dict[str, list[tuple[str, str, float]]] = {}
    for source in graph._moves:
        for target, action, cost in problem.successors(state_of(source)):
            into.setdefault(label(target), []).append((source, action, cost))

    def predecessors(state: Any) -> list[Move]:
        return [(state_of(s), action, cost) for s, action, cost in into.get(label(state), ())]

    names = sorted(map(label, graph.goals))
    return Backward(tuple(state_of(name) for name in names), predecessors)


def _undone(problem: Problem, state: Any) -> list[Move]:
    """Where every move can be undone, the predecessors are the successors."""
    return [
        (neighbour, action, cost)
        for neighbour, _, _ in problem.successors(state)
        for target, action, cost in problem.successors(neighbour)
        if target == state
    ]
