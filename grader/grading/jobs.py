"""The job that tries a submission on all the cases of an exercise."""

from __future__ import annotations

from dataclasses import replace

from grader.assignment import Exercise
from grader.assignment.kinds import ValueExercise
from grader.assignment.limits import Limits
from grader.assignment.search import SearchExercise
from grader.sandbox.job import Job
from grader.submissions.model import Submission

SOLUTIONS = ("classics", "maze", "pacman", "puzzle")
"""The modules of `exercises.problems` that hold a formulation or a heuristic."""


def job_of(exercise: Exercise, submission: Submission, limits: Limits) -> Job:
    file = submission.file_of(exercise.file, exercise.function)
    calls = list(exercise.budgets.values())
    job = Job(submission, file, exercise.function, exercise.interface_name, False, calls, limits)
    if isinstance(exercise, SearchExercise):
        return replace(job, costs=exercise.algorithm.has_costs, inputs=exercise.algorithm.inputs)
    assert isinstance(exercise, ValueExercise)
    forbidden = (*limits.forbidden, *(f"exercises.problems.{name}" for name in SOLUTIONS))
    return replace(job, interface=exercise.caller, limits=replace(limits, forbidden=forbidden))
