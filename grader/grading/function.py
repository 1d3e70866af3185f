"""Grades an exercise of the function kind."""

from __future__ import annotations

from collections.abc import Mapping

from grader.assignment import Case
from grader.assignment.function import FunctionExercise, expected, written
from grader.grading.kinds import Grading
from reference.check.flaws import Judgement, Malformed
from reference.check.values import decoded, judge_value

Returned = tuple[object, str]
"""The value, and its text."""


def _read(exercise: FunctionExercise, case: Case, value: object) -> Returned:
    match value:
        case {"returned": returned, "text": str(text)}:
            return decoded(returned), text
    raise Malformed


def judge(exercise: FunctionExercise, cases: Mapping[Case, Returned]) -> dict[Case, Judgement]:
    return {
        case: judge_value(*returned, expected(case), written(case), exercise.comparison)
        for case, returned in cases.items()
    }


grade = Grading(_read, judge).grade
