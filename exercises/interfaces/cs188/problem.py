"""A problem under the method names of every edition, and the list of actions that answers it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from exercises.faults import Faulty
from exercises.message import Message
from exercises.naming import known_as
from exercises.problems.actions import Move, move_named, named, walk
from exercises.problems.base import label
from exercises.recorder import GivenProblem, Recorder

ILLEGAL_COST = 999_999


@known_as("SearchProblem")
class SearchProblem(GivenProblem):
    """Asking for a state's successors, or for its actions, is expanding it."""

    members = ("getStartState", "isGoalState", "getSuccessors", "getCostOfActions")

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
        if (move := move_named(self._recorder.source, state, action)) is None:
            message = Message("faults:no-action", action=repr(action), state=label(state))
            raise Faulty("exception", message, "ValueError")
        return move
