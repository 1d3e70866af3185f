"""What an exercise that is no search is given in place of a problem."""

from __future__ import annotations

from typing import Any

from exercises.problems.base import Problem


class Data(Problem):
    """Plain values, and no moves: those may be just what the student is to write."""

    start = None

    def __init__(self, **fields: Any) -> None:
        self.fields = fields
