"""Grades an exercise of the heuristic kind."""

from __future__ import annotations

from collections.abc import Mapping

from exercises.problems.base import label
from grader.assignment import Case
from grader.assignment.heuristic import HeuristicExercise
from grader.grading.kinds import Grading
from reference.check.flaws import Judgement, Malformed, read_number
from reference.check.heuristics import Estimates, judge_heuristic


def _read(exercise: HeuristicExercise, case: Case, value: object) -> Estimates:
    count = exercise.checked(case)
    further = exercise.budgets[case].problem.get("ways", ())[count - 1 :]
    if not isinstance(value, list) or len(value) != count + len(further):
        raise Malformed
    numbers = list(map(read_number, value))
    arrivals = dict(zip(further, numbers[count:], strict=True))
    thresholds = case.terms.get("thresholds", ())
    return Estimates(exercise.graph(case), numbers[:count], thresholds, arrivals)


def judge(_: HeuristicExercise, cases: Mapping[Case, Estimates]) -> dict[Case, Judgement]:
    return dict(zip(cases, judge_heuristic(list(cases.values())), strict=True))


def _state_at(exercise: HeuristicExercise, case: Case, event: str) -> str:
    """The event is the number of the estimate that was being asked for."""
    if not (event.isascii() and event.isdigit() and len(event) < 10):
        raise Malformed
    graph, count, number = exercise.graph(case), exercise.checked(case), int(event)
    if number < count:
        return label(graph.states[number])
    for state, action in exercise.budgets[case].problem.get("ways", ())[number - 1 : number]:
        return label(graph.states[graph.child(state, action)])
    raise Malformed


grade = Grading(_read, judge, _state_at).grade
