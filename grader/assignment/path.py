"""The path kind of exercise: any shortest list of actions is right, however it was found."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import ClassVar

from grader.assignment.kinds import ValueExercise
from grader.assignment.limits import Call
from grader.assignment.model import Case
from grader.errors import Refusal

SECONDS_PER_SQUARE = 0.02
"""A right solution may search the maze once for every dot."""


@dataclass(frozen=True, eq=False, kw_only=True)
class PathExercise(ValueExercise):
    kind: ClassVar[str] = "path"
    parts: ClassVar[Mapping[str, float]] = {"result": 1}
    layouts: ClassVar[tuple[str, ...]] = ("closest-dot",)

    def check(self, case: Case) -> None:
        if not self.is_pacman:
            raise Refusal("kinds:path.needs-cs188")
        super().check(case)
        if self.graph(case).distances[0] == inf:
            raise Refusal("kinds:path.no-goal")

    def budget(self, case: Case) -> Call:
        floor = sum(len(row) - row.count("%") for row in case.problem["rows"])
        return self.call(case, floor, SECONDS_PER_SQUARE, layout=dict(case.problem))
