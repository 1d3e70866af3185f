"""The problem classes hold formulations and heuristics, so code that writes one goes without."""

from __future__ import annotations

import sys

from exercises import problems
from exercises.problems.base import Problem
from exercises.problems.data import Data


def withdraw() -> None:
    """For good: only a process that runs one student's function may call this."""
    for kind in set(problems.KINDS.values()) - {Data}:
        if isinstance(kind, type) and issubclass(kind, Problem):
            # Emptied, since `Problem.__subclasses__()` would still find it.
            for name in [name for name, member in vars(kind).items() if callable(member)]:
                delattr(kind, name)
            sys.modules[kind.__module__] = None  # type: ignore[assignment]
