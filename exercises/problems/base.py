"""What every problem offers, and how its states are written down."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from typing import Any


class Problem:
    """A start, a goal test, and the moves from each state."""

    start: Hashable
    goals: Collection[Hashable] = ()
    """The goal states, where the problem names them."""
    extras: tuple[str, ...] = ()
    """The further methods of its kind that a student may call."""

    def is_goal(self, state: Any) -> bool:
        raise NotImplementedError

    def successors(self, state: Any) -> list[tuple[Any, str, float]]:
        """A fresh list of (state, action, cost), always in the same order."""
        raise NotImplementedError

    def heuristic(self, state: Any) -> float:
        """An estimate of the cost from here to a goal that is never too high."""
        return 0


class TwoWayProblem(Problem):
    """A problem as a bidirectional search gets it."""

    goals: list[Hashable]

    def predecessors(self, state: Any) -> list[tuple[Any, str, float]]:
        """A fresh list of (state, action, cost), for each move that leads to this state."""
        raise NotImplementedError


def label(state: object) -> str:
    """A state as text, the same in every process."""
    if isinstance(state, str):
        return str(state)
    if isinstance(state, tuple):
        return "(" + ", ".join(map(label, state)) + ")"
    if isinstance(state, frozenset):
        return "{" + ", ".join(sorted(map(label, state))) + "}"
    return repr(state)
