"""Names for a problem's moves, so that a list of actions stands for exactly one path."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from exercises.problems.base import Problem, label

Move = tuple[Any, str, float]


def named(state: object, moves: Iterable[Move]) -> list[Move]:
    """The moves, with actions that differ from each other and from the states they lead to."""
    found: dict[str, Move] = {}
    for child, action, cost in moves:
        name = stem = f"{label(state)}->{action}" if action == child else action
        while name in found:
            name = f"{stem}#{len(found) + 1}" if name == stem else f"{name}'"
        found[name] = (child, name, cost)
    return list(found.values())


def walk(problem: Any, actions: Iterable[object]) -> list[Move]:
    """The moves that the actions name, from the start, for as long as they are legal."""
    state, made = problem.start, []
    for action in actions:
        if (move := move_named(problem, state, action)) is None:
            break
        made.append(move)
        state = move[0]
    return made


def move_named(problem: Problem, state: object, action: object) -> Move | None:
    return next((m for m in named(state, problem.successors(state)) if m[1] == action), None)
