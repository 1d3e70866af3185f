"""An instructor's own class. It travels as source, since a confined process reads no files."""

from __future__ import annotations

import sys
from functools import cache
from types import ModuleType
from typing import Any

from exercises.problems.base import Problem

FILENAME = "<problem>"


@cache
def load(source: str) -> ModuleType:
    """Loaded once, so that states from two builds are of the same class."""
    module = ModuleType(f"problem_{hash(source):x}")
    sys.modules[module.__name__] = module  # dataclasses look their module up here
    exec(compile(source, FILENAME, "exec", dont_inherit=True), vars(module))
    return module


class Custom(Problem):
    """The class needs `start`, `is_goal` and `successors`, and may have `heuristic`."""

    def __init__(self, source: str, name: str) -> None:
        self._inner = getattr(load(source), name)()
        self.start = self._inner.start

    def is_goal(self, state: Any) -> bool:
        return bool(self._inner.is_goal(state))

    def successors(self, state: Any) -> list[tuple[Any, str, float]]:
        return [(child, str(action), cost) for child, action, cost in self._inner.successors(state)]

    def heuristic(self, state: Any) -> float:
        return self._inner.heuristic(state) if hasattr(self._inner, "heuristic") else 0
