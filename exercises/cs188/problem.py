"""A problem under the method names of every edition, and the list of actions that answers it."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from typing import Any

from exercises.problems.base import Problem, label
from exercises.recorder import Recorder, Uncopied

Move = tuple[Any, str, float]
ILLEGAL_COST = 999_999
SEQUENCES = (list, tuple, deque)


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
        if (move := _move(problem, state, action)) is None:
            break
        made.append(move)
        state = move[0]
    return made


def _move(problem: Problem, state: object, action: object) -> Move | None:
    return next((m for m in named(state, problem.successors(state)) if m[1] == action), None)


class SearchProblem(Uncopied):
    """Asking for a state's successors, or for its actions, is expanding it."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder

    def getStartState(self) -> Any:
        return self._recorder.source.start

    def isGoalState(self, state: Any) -> bool:
        return self._recorder.is_goal(state)

    def getSuccessors(self, state: Any) -> list[Move]:
        return named(state, self._recorder.successors(state))

    def getCostOfActions(self, actions: Iterable[object] | None) -> float:
        wanted = list(actions or ())
        made = walk(self._recorder.source, wanted)
        is_legal = actions is not None and len(made) == len(wanted)
        return sum(cost for _, _, cost in made) if is_legal else ILLEGAL_COST

    expand = getSuccessors
    getCostOfActionSequence = getCostOfActions

    def getActions(self, state: Any) -> list[str]:
        return [action for _, action, _ in self.expand(state)]

    def getNextState(self, state: Any, action: object) -> Any:
        return self._legal(state, action)[0]

    def getActionCost(self, state: Any, action: object, next_state: Any = None) -> float:
        return self._legal(state, action)[2]

    def _legal(self, state: Any, action: object) -> Move:
        if (move := _move(self._recorder.source, state, action)) is None:
            raise ValueError(f"{action!r} is not an action in {label(state)}")
        return move
