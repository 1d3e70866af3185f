"""Grades an exercise of the path kind."""

from __future__ import annotations

from collections.abc import Mapping

from exercises.problems import build
from grader.assignment import Case
from grader.assignment.path import PathExercise
from grader.grading.kinds import Grading
from reference.check.flaws import Judgement, Malformed
from reference.check.routes import judge_route


def _read(exercise: PathExercise, case: Case, value: object) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(action, str) for action in value):
        raise Malformed
    return value


def judge(exercise: PathExercise, cases: Mapping[Case, list[str]]) -> dict[Case, Judgement]:
    return {
        case: judge_route(build(case.problem), exercise.graph(case), actions)
        for case, actions in cases.items()
    }


grade = Grading(_read, judge).grade
