"""Right and wrong solutions to the kinds that are no search, as the values that they would give."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any

from grader.assignment import Case
from grader.assignment.formulation import FormulationExercise
from grader.assignment.function import FunctionExercise, expected
from grader.assignment.heuristic import HeuristicExercise
from grader.assignment.path import PathExercise
from reference.check.flaws import Flaw
from reference.check.formulations import Explored, Row
from reference.check.heuristics import Estimates
from reference.check.spaces import Move

StandIn = Callable[[Case], Any]
"""Gives what the kind's `judge` takes for a case."""


@dataclass(frozen=True)
class StandIns:
    right: Sequence[StandIn]
    wrong: Mapping[Flaw, StandIn]


def for_heuristic(exercise: HeuristicExercise) -> StandIns:
    def by(h: Callable[[float, int], float]) -> StandIn:
        """`h` is given a state's true distance and its number."""

        def estimates(case: Case) -> Estimates:
            graph = exercise.graph(case)
            values = [h(graph.distances[state], state) for state in range(exercise.checked(case))]
            return Estimates(graph, values, case.terms.get("thresholds", ()))

        return estimates

    wrong = {
        Flaw.NEGATIVE: by(lambda true, _: -true),
        Flaw.GOAL_NOT_ZERO: by(lambda true, _: true or 1),
        Flaw.INADMISSIBLE: by(lambda true, _: true * 1.01),
        Flaw.INCONSISTENT: by(lambda true, state: 0 if state % 2 else true),
        Flaw.TRIVIAL: by(lambda true, _: 0),
    }
    if any("thresholds" in case.terms for case in exercise.cases):
        wrong[Flaw.WEAK] = by(lambda true, _: true / 1000 if true < inf else 0)
    return StandIns([by(lambda true, _: true)], wrong)


def for_formulation(exercise: FormulationExercise) -> StandIns:
    def by(change: Callable[[Row, int], Row] = lambda row, _: row, **habits: Any) -> StandIn:
        """The instructor's own problem, with each row changed."""

        def explored(case: Case) -> Explored:
            graph = exercise.graph(case)
            rows = [Row(str(n), n in graph.goals, moves) for n, moves in enumerate(graph.moves)]
            return Explored([change(row, state) for state, row in enumerate(rows)], **habits)

        return explored

    def moving(change: Callable[[Sequence[Move], int], Sequence[Move]]) -> StandIn:
        return by(lambda row, n: row if row.is_goal else row._replace(moves=change(row.moves, n)))

    def counting_steps(case: Case) -> Explored:
        """Its states also hold the number of moves made."""
        graph, most = exercise.graph(case), exercise.budgets[case].problem["most"]
        states, numbers, rows = [(0, 0)], {(0, 0): 0}, []
        for _, (state, depth) in zip(range(most), states, strict=False):
            moves = []
            for action, child, cost in graph.moves[state] if state < len(graph.moves) else ():
                if (index := numbers.setdefault((child, depth + 1), len(states))) == len(states):
                    states.append((child, depth + 1))
                moves.append((action, index, cost))
            rows.append(Row(str((state, depth)), state in graph.goals, moves))
        return Explored(rows)

    wrong = {
        Flaw.CHANGED: by(changed=(0, "")),
        Flaw.CONFUSED: moving(lambda moves, _: [(a, min(s, 1), cost) for a, s, cost in moves]),
        Flaw.MOVE_ILLEGAL: moving(lambda moves, state: [*moves, ("", state + 1, 1)]),
        Flaw.MOVE_MISSING: moving(lambda moves, _: moves[:-1]),
        Flaw.MOVE_COST: moving(lambda moves, _: [(a, s, cost + 1) for a, s, cost in moves]),
        Flaw.GOAL_EARLY: by(lambda row, state: Row(row.text, True, ()) if state else row),
        Flaw.GOAL_MISSED: by(lambda row, _: row._replace(is_goal=False)),
        Flaw.UNHASHABLE: by(unhashable=0),
    }
    # Where moves cannot be undone, as in a tree, a count of them may add no states.
    graphs = map(exercise.graph, exercise.cases)
    if any(child == 0 for graph in graphs for moves in graph.moves for _, child, _ in moves):
        wrong[Flaw.TOO_LARGE] = counting_steps
    right = [by(), moving(lambda moves, state: [*moves[::-1], ("", state, 1)])]
    return StandIns(right, wrong)


def for_function(exercise: FunctionExercise) -> StandIns:
    first = expected(exercise.cases[0])
    wrong: dict[Flaw, StandIn] = {
        Flaw.NO_VALUE: lambda case: (None, ""),
        Flaw.WRONG_VALUE: lambda case: (first, ""),  # it returns the stub's example every time
    }
    return StandIns([lambda case: (expected(case), "")], wrong)


def for_path(exercise: PathExercise) -> StandIns:
    def best(case: Case) -> list[str]:
        return exercise.graph(case).way_to_goal(0)

    def to_farthest(case: Case) -> list[str]:
        graph = exercise.graph(case)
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


STAND_INS: dict[str, Callable[[Any], StandIns]] = {
    "heuristic": for_heuristic,
    "formulation": for_formulation,
    "function": for_function,
    "path": for_path,
}
