"""All the cases that a recipe asks for."""

from __future__ import annotations

from pathlib import Path

from grader.authoring.aiming import aimed_cases, missing_cases
from grader.authoring.deep import deep_cases
from grader.authoring.dice import Dice
from grader.authoring.survivors import cases_for_survivors
from grader.kinds.model import Case
from grader.kinds.search import Recipe, SearchExercise
from grader.problems import read_problem

EDGES = {
    "graph": {
        "start-is-goal": ("S-A, A-B; goal S", 2),
        "no-path": ("S-A, S-B 2, A-C, B-C, G-S", 3),
        "limit-zero": ("S-G", 0),
        "zero-cost": ("S-A 0, A-B 0, S-C 2, B-C, C-G 0, A-G 3", 4),
    },
    "and-or": {
        "start-is-goal": ("goal S", 2),
        "no-path": ("S-A, S-B, A-C, B-G; and S", 3),
        "limit-zero": ("S-G", 0),
    },
}
"""By kind of problem and name: the problem, and its depth limit."""


def generated_cases(exercise: SearchExercise, recipe: Recipe) -> list[Case]:
    seed = recipe.seed
    cases = aimed_cases(exercise, seed, recipe.public, hidden=False)
    cases += aimed_cases(exercise, seed, recipe.hidden, hidden=True)
    if cases:
        cases += _edge_cases(exercise)
        cases += missing_cases(exercise, cases, Dice(f"{seed}/{exercise.id}/extra"))
    if recipe.deep:
        cases += deep_cases(exercise, seed, hidden=False)
    if recipe.deep and recipe.hidden:
        cases += deep_cases(exercise, seed, hidden=True)
    if recipe.deep:
        cases += cases_for_survivors(exercise, cases)
    return cases


def _edge_cases(exercise: SearchExercise) -> list[Case]:
    kind, is_bounded = exercise.algorithm.kind, exercise.algorithm.is_bounded
    return [
        Case(f"edge-{name}", read_problem(f"{kind}:{text}", Path()), limit if is_bounded else None)
        for name, (text, limit) in EDGES[kind].items()
        if limit or is_bounded
    ]
