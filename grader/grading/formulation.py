"""Grades an exercise of the formulation kind."""

from __future__ import annotations

from collections.abc import Mapping

from grader.assignment import Case
from grader.assignment.formulation import FormulationExercise
from grader.grading.kinds import Grading
from reference.check.flaws import Judgement
from reference.check.formulations import Explored, judge_formulation, read_explored


def judge(exercise: FormulationExercise, cases: Mapping[Case, Explored]) -> dict[Case, Judgement]:
    return {
        case: judge_formulation(exercise.graph(case), explored, exercise.slack)
        for case, explored in cases.items()
    }


grade = Grading(lambda exercise, case, value: read_explored(value), judge).grade
