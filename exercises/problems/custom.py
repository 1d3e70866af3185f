"""An instructor's own class. It travels as source, since a confined process reads no files."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any

from exercises.message import Message
from exercises.problems.base import Problem, label

FILENAME = "<problem>"


@cache
def load(source: str) -> ModuleType:
    """Loaded once, so that states from two builds are of the same class."""
    module = ModuleType(f"problem_{hash(source):x}")
    sys.modules[module.__name__] = module  # dataclasses look their module up here
    exec(compile(source, FILENAME, "exec", dont_inherit=True), vars(module))
    return module


class ProblemFault(Exception):
    """The instructor's class failed on a state of its own making."""

    def __init__(self, name: str, error: str, state: str) -> None:
        super().__init__(name, error, state)
        self.message = Message("sandbox:problem", name=name, error=error, state=state)


class Custom(Problem):
    """The class needs `start`, `is_goal` and `successors`, and may have `heuristic`."""

    def __init__(self, source: str, name: str) -> None:
        self._inner = getattr(load(source), name)()
        self.start = self._inner.start
        self.fault: ProblemFault | None = None
        """Kept, since student code may catch it."""
        self._states = {self.start}

    def is_goal(self, state: Any) -> bool:
        return bool(self._ask(self._inner.is_goal, state))

    def successors(self, state: Any) -> list[tuple[Any, str, float]]:
        return self._ask(self._moves, state)  # type: ignore[no-any-return]

    def heuristic(self, state: Any) -> float:
        return self._ask(self._inner.heuristic, state) if hasattr(self._inner, "heuristic") else 0

    def _moves(self, state: Any) -> list[tuple[Any, str, float]]:
        moves = [
            (child, str(action), cost) for child, action, cost in self._inner.successors(state)
        ]
        self._states.update(move[0] for move in moves)
        return moves

    def _ask(self, method: Callable[[Any], Any], state: Any) -> Any:
        try:
            return method(state)
        except (MemoryError, RecursionError):  # the caller has used up the room
            raise
        except Exception as error:
            if state not in self._states:
                raise
            self.fault = ProblemFault(type(self._inner).__name__, repr(error), label(state))
            raise self.fault from error
