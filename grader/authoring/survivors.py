"""Tries an exercise's cases on mechanical mutants, and finds the wrong ones that get through."""

from __future__ import annotations

from dataclasses import dataclass

from grader.assignment import Case
from grader.assignment.search import SearchExercise
from grader.authoring.deep import random_case, shapes_for
from grader.authoring.dice import Dice
from grader.authoring.ending import ends
from grader.authoring.mutants import loses_points, mutants_of
from grader.authoring.shapes import SMALL
from grader.grading.shrinking import shrink

SMALL_PROBLEMS = 100


@dataclass(frozen=True)
class MutantCount:
    caught: int
    survivors: int
    """They lose no point on the cases, but do on some other problem. The rest pass for right."""
    example: Case | None
    """A problem that would catch a survivor: the smallest found."""


def count_mutants(exercise: SearchExercise, cases: list[Case]) -> MutantCount:
    mutants = mutants_of(exercise)
    cases = sorted(cases, key=lambda case: exercise.budgets[case].steps)
    alive = [m for m in mutants if not any(loses_points(exercise, m, case) for case in cases)]
    dice = Dice("survivors")
    shapes = [*(dice.pick(SMALL) for _ in range(SMALL_PROBLEMS)), *shapes_for(exercise)]
    others = list(filter(exercise.counts, (random_case(exercise, each, dice) for each in shapes)))
    witnesses = {
        mutant: witness
        for mutant in alive
        if (witness := next((c for c in others if loses_points(exercise, mutant, c)), None))
    }
    example = None
    if witnesses:
        first = min(witnesses, key=lambda mutant: len(witnesses[mutant].problem["edges"]))

        def still_fails(case: Case) -> bool:
            return (
                ends(exercise, case)
                and exercise.counts(case)
                and loses_points(exercise, first, case)
            )

        example = shrink(witnesses[first], lambda tried: list(map(still_fails, tried)))
    return MutantCount(len(mutants) - len(alive), len(witnesses), example)
