"""Stand-ins for students: the engine, run with each known mistake and each right variant."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from grader.assignment import MADE_UP, Case, Exercise
from grader.problems import read_problem
from reference.algorithms import Algorithm, procedures, tie_orders
from reference.engine import Procedure
from reference.mistakes import Mistake, mistakes_of
from reference.run import perform
from reference.verdict import Attempt, Verdict, judge

SMALL_STEPS = 300


@dataclass(frozen=True, eq=False)
class Subject:
    """One way to write one mistake, with one order of siblings and ties."""

    mistake: Mistake
    procedure: Procedure


@cache
def catalogue_case(mistake: Mistake, algorithm: Algorithm) -> Case:
    form = mistake.forms[algorithm.id]
    problem = read_problem(f"{algorithm.kind}:{form.example}", Path())
    return Case(MADE_UP, problem, form.limit if algorithm.is_bounded else None)


def wrong_subjects(exercise: Exercise) -> list[Subject]:
    algorithm = exercise.algorithm
    base = procedures(algorithm, exercise.rules)[0]
    return [
        Subject(mistake, procedure)
        for mistake in mistakes_of(algorithm, exercise.rules)
        if exercise.counts(catalogue_case(mistake, algorithm))
        for way in mistake.forms[algorithm.id].ways
        for procedure in tie_orders(replace(base, **way))
    ]


def right_procedures(exercise: Exercise) -> list[Procedure]:
    allowed = procedures(exercise.algorithm, exercise.rules)
    return [variant for procedure in allowed for variant in tie_orders(procedure)]


def attempt_by(procedure: Procedure, exercise: Exercise, case: Case, steps: int) -> Attempt:
    return Attempt(exercise.algorithm, case.question, perform(procedure, case.question, steps))


def verdict_on(procedure: Procedure, exercise: Exercise, case: Case) -> Verdict:
    """For one small case, taken alone."""
    attempt = attempt_by(procedure, exercise, case, SMALL_STEPS)
    return judge(exercise.algorithm, exercise.rules, [attempt])[1][0]
