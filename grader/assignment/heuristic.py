"""The heuristic kind of exercise: the student writes h."""

from __future__ import annotations

import marshal
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar

from exercises.problems.maze import squares
from grader.assignment.kinds import Table, ValueExercise, facts_of, graph_of
from grader.assignment.limits import Call
from grader.assignment.model import Case
from grader.errors import Refusal
from grader.problems import read_problem
from reference.check.spaces import StateGraph

FURTHER_STATES = 20_000
SECONDS_PER_STATE = 0.001
PACMAN_SECONDS_PER_STATE = 0.05
"""There a right heuristic may search the maze once for every dot, and remember nothing."""
SECONDS_PER_PAIR_OF_DOTS = 0.15
"""The least for a case: with many dots, one estimate may try thousands of orders of them."""


@dataclass(frozen=True, eq=False, kw_only=True)
class HeuristicExercise(ValueExercise):
    kind: ClassVar[str] = "heuristic"
    parts: ClassVar[Mapping[str, float]] = {"admissible": 1, "consistent": 1, "strength": 2}
    case_keys: ClassVar[tuple[str, ...]] = ("thresholds", "states")

    def graph(self, case: Case) -> StateGraph:
        """Where it is not whole, a distance is that of the cheapest way known, if any is."""
        if "states" in case.terms and "thresholds" not in case.terms:
            return graph_of(case, case.terms["states"] + FURTHER_STATES)
        return super().graph(case)

    def checked(self, case: Case) -> int:
        """How many states h is asked about, the nearest to the start first."""
        graph = self.graph(case)
        count: int = min(case.terms.get("states", len(graph.states)), len(graph.states))
        if count < len(graph.states) and "thresholds" in case.terms:
            return max(count, graph.horizon)
        return count

    def ways(self, case: Case) -> list[tuple[int, str]]:
        """A state and an action for each edge: first those by which each state is first reached."""
        graph, count = self.graph(case), self.checked(case)
        return graph.parents[1:count] + [
            (state, action)
            for state in range(count)
            for action, child, _ in graph.moves[state]
            if child < count and graph.parents[child] != (state, action)
        ]

    def facts(self, case: Case) -> dict[str, Any]:
        """The attributes of the `problem` that h is given."""
        facts = facts_of(case.problem)
        if case.problem["kind"] == "maze":
            facts["goals"] = squares(facts["rows"], "GB")
        return facts

    def budget(self, case: Case) -> Call:
        count = self.checked(case)
        if self.is_pacman:
            layout, ways = dict(case.problem), self.ways(case)
            dots = "".join(layout["rows"]).count(".")
            each = max(PACMAN_SECONDS_PER_STATE, SECONDS_PER_PAIR_OF_DOTS * dots**2 / count)
            return self.call(case, count, each, layout=layout, ways=ways)
        states = self.graph(case).states[:count]
        try:
            marshal.dumps(states)
        except ValueError:
            raise Refusal("kinds:states-not-plain", case=case.name) from None
        return self.call(case, count, SECONDS_PER_STATE, states=states, facts=self.facts(case))

    def giveaway(self, case: Case) -> Table:
        problem = case.problem
        if "def heuristic" in problem.get("source", ""):
            return {"source": problem["source"]}
        # Romania's estimates come with the grader, so there is nothing to keep back.
        if problem.get("heuristic") in (None, read_problem("romania", Path())["heuristic"]):
            return {}
        return {key: problem[key] for key in ("edges", "heuristic")}

    def public(self, case: Case) -> Case:
        if "source" in (giveaway := self.giveaway(case)):
            raise Refusal("kinds:class-has-heuristic", case=case.name)
        if not giveaway:
            return case
        return replace(case, problem={k: v for k, v in case.problem.items() if k != "heuristic"})
