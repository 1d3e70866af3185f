"""The catalogue's examples as cases."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from grader.assignment import MADE_UP, Case
from grader.problems import read_problem
from reference.algorithms import Algorithm
from reference.mistakes import Mistake


@cache
def catalogue_case(mistake: Mistake, algorithm: Algorithm) -> Case:
    form = mistake.forms[algorithm.id]
    problem = read_problem(f"{algorithm.kind}:{form.example}", Path())
    return Case(MADE_UP, problem, form.limit if algorithm.is_bounded else None)
