"""Names for a problem's moves, so that a list of actions stands for exactly one path."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from exercises.faults import FaultKind, Faulty
from exercises.message import Message
from exercises.problems.base import label

Move = tuple[Any, str, float]


def named(state: object, moves: Iterable[Move]) -> list[Move]:
    """The moves, with actions that differ from each other and from the states they lead to."""
    moves = list(moves)
    if len({action for child, action, _ in moves if action != child}) == len(moves):
        return moves
    found: dict[str, Move] = {}
    for child, action, cost in moves:
        name = stem = f"{label(state)}->{action}" if action == child else action
        while name in found:
            name = f"{stem}#{len(found) + 1}" if name == stem else f"{name}'"
        found[name] = (child, name, cost)
    return list(found.values())


class Moves(dict[Any, dict[str, Move]]):
    """By state and action. Code may look one up for each child, or walk a path for each."""

    def __init__(self, problem: Any) -> None:
        self._problem = problem

    def __missing__(self, state: Any) -> dict[str, Move]:
        self[state] = {move[1]: move for move in named(state, self._problem.successors(state))}
        return self[state]

    def legal(self, state: Any, action: object) -> Move:
        if not isinstance(action, str) or action not in self[state]:
            message = Message("faults:no-action", action=repr(action), state=label(state))
            raise Faulty(FaultKind.EXCEPTION, message, "ValueError")
        return self[state][action]

    def walk(self, actions: Iterable[object]) -> list[Move]:
        """The moves that the actions name, from the start, for as long as they are legal."""
        state, made = self._problem.start, []
        for action in actions:
            if not (isinstance(action, str) and (move := self[state].get(action))):
                break
            made.append(move)
            state = move[0]
        return made
