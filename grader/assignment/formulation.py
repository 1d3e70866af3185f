"""The formulation kind of exercise: the student writes the problem, with their own states."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from grader.assignment.kinds import Table, ValueExercise, facts_of, graph_of
from grader.assignment.limits import Call
from grader.assignment.model import Case
from grader.errors import Refusal
from reference.check.spaces import StateGraph

SITUATIONS = 2000
"""How many are compared, unless a case says."""
STATES_PER_SITUATION = 12
SPARE_STATES = 2000
SECONDS_PER_STATE = 0.001
ITEMS_PER_STATE = 4


@dataclass(frozen=True, eq=False, kw_only=True)
class FormulationExercise(ValueExercise):
    kind: ClassVar[str] = "formulation"
    parts: ClassVar[Mapping[str, float]] = {"moves": 2, "goal": 1, "states": 1}
    keys: ClassVar[tuple[str, ...]] = ("slack",)
    case_keys: ClassVar[tuple[str, ...]] = ("arguments", "states")

    slack: float = 2
    """How many times as many states as the instructor's there may be."""

    def graph(self, case: Case) -> StateGraph:
        return graph_of(case, case.terms.get("states", SITUATIONS))

    def arguments(self, case: Case) -> dict[str, Any]:
        """For the student's class."""
        return dict(case.terms.get("arguments", facts_of(case.problem)))

    @staticmethod
    def usual_name(stem: str) -> str:
        return stem.title().replace("_", "")

    def describe(self, case: Case) -> str:
        if self.is_pacman:
            return super().describe(case)
        given = ", ".join(f"{name}={value!r}" for name, value in self.arguments(case).items())
        return f"{self.function}({given})"

    def check(self, case: Case) -> None:
        super().check(case)
        names, first = tuple(self.arguments(case)), tuple(self.arguments(self.cases[0]))
        if names != first or not all(map(str.isidentifier, names)):
            raise Refusal("kinds:other-arguments", names=names, first=first)

    def budget(self, case: Case) -> Call:
        graph = self.graph(case)
        for moves in graph.moves:
            if len({action for action, _, _ in moves}) < len(moves):
                actions = tuple(action for action, _, _ in moves)
                raise Refusal("kinds:same-action", case=case.name, actions=actions)
        # Every state that the last situations lead to may be met before the last of those.
        most = SPARE_STATES + max(STATES_PER_SITUATION * len(graph.moves), 2 * len(graph.states))
        data = (
            {"layout": dict(case.problem)}
            if self.is_pacman
            else {"arguments": self.arguments(case)}
        )
        each = SECONDS_PER_STATE / ITEMS_PER_STATE
        return self.call(case, most * ITEMS_PER_STATE, each, most=most, **data)

    def giveaway(self, case: Case) -> Table:
        return {"source": case.problem["source"]} if "source" in case.problem else {}

    def public(self, case: Case) -> Case:
        """The instructor's class is the solution, so students get only a graph of numbers."""
        if not self.giveaway(case):
            return case
        graph = self.graph(case)
        moves = [(state, *move) for state, moves in enumerate(graph.moves) for move in moves]
        problem = {
            "kind": "graph",
            "edges": [[str(state), str(child), cost] for state, _, child, cost in moves],
            "start": "0",
            "goals": [str(goal) for goal in sorted(graph.goals)] or ["none"],
            "directed": True,
            "actions": [action for _, action, _, _ in moves],
        }
        return replace(
            case, problem=problem, terms={**case.terms, "arguments": self.arguments(case)}
        )
