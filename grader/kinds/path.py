"""The path kind of exercise: any shortest list of actions is right, however it was found."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import ClassVar

from exercises.problems import build
from grader.errors import Refusal
from grader.jobs import Call
from grader.kinds.model import Case
from grader.kinds.values import StandIn, StandIns, Stub, ValueExercise
from grader.messages import say
from reference.check.flaws import Flaw, Judgement, Malformed
from reference.check.routes import judge_route

SECONDS_PER_SQUARE = 0.02
"""A right solution may search the maze once for every dot."""


STUB = """
class {name}:
{about}

    def findPathToClosestDot(self, gameState):
        raise NotImplementedError
"""


@dataclass(frozen=True, eq=False, kw_only=True)
class PathExercise(ValueExercise[list[str]]):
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

    def decode(self, case: Case, value: object) -> list[str]:
        if not isinstance(value, list) or not all(isinstance(action, str) for action in value):
            raise Malformed
        return value

    def judge(self, values: Mapping[Case, list[str]]) -> dict[Case, Judgement]:
        return {
            case: judge_route(build(case.problem), self.graph(case), actions)
            for case, actions in values.items()
        }

    def stand_ins(self) -> StandIns:
        def best(case: Case) -> list[str]:
            return self.graph(case).way_to_goal(0)

        def to_farthest(case: Case) -> list[str]:
            graph = self.graph(case)
            state, actions = max(graph.goals), []
            while state:
                state, action = graph.parents[state]
                actions.append(action)
            return actions[::-1]

        wrong: dict[Flaw, StandIn] = {
            Flaw.PATH_ILLEGAL: lambda case: best(case)[::-1],
            Flaw.PATH_UNFINISHED: lambda case: best(case)[:-1],
            Flaw.PATH_TOO_LONG: to_farthest,
        }
        return StandIns([best], wrong)

    def stub_parts(self) -> Stub:
        return Stub(STUB, [], [say("kinds:stub.path")])
