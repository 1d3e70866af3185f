"""A part of an assignment: some exercises, some cases, or a problem of the student's own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.assignment.model import Assignment, Case, Exercise
from grader.assignment.settings import check_kind
from grader.errors import Refusal, choices
from grader.problems import read_problem


def select(
    assignment: Assignment, ids: Sequence[str], names: Sequence[str], limit: int | None
) -> Assignment:
    """Chosen cases keep their points. Hidden ones cannot be chosen, nor told from unknown ones."""
    known = [exercise.id for exercise in assignment.exercises]
    for name in ids:
        if name not in known:
            raise Refusal(f"there is no exercise {name!r}; {choices(name, known)}")
    exercises = [e for e in assignment.exercises if e.id in ids or not ids]
    if names:
        public = dict.fromkeys(c.name for e in exercises for c in e.cases if not c.hidden)
        own = {name: _own_case(name, public, limit) for name in names if name not in public}
        exercises = [part for e in exercises if (part := _with_cases(e, names, own))]
    return replace(assignment, exercises=tuple(exercises))


def _own_case(name: str, public: dict[str, None], limit: int | None) -> Case:
    if not any(mark in name for mark in ":./"):
        raise Refusal(f"there is no case {name!r}; {choices(name, public)}")
    return Case(name, read_problem(name, Path()), limit)


def _with_cases(exercise: Exercise, names: Sequence[str], own: dict[str, Case]) -> Exercise | None:
    is_bounded = exercise.algorithm.is_bounded
    if is_bounded and any(case.limit is None for case in own.values()):
        raise Refusal(f"{exercise.id} needs --limit for a problem of your own")
    for case in own.values():
        check_kind(exercise.algorithm, case.problem)
    offered = {**own, **{case.name: case for case in exercise.cases if not case.hidden}}
    cases = tuple(
        replace(offered[name], limit=offered[name].limit if is_bounded else None)
        for name in names
        if name in offered
    )
    if not cases:
        return None
    share = sum(case.weight for case in cases) / sum(case.weight for case in exercise.cases)
    return replace(exercise, cases=cases, points=max(0.01, round(exercise.points * share, 2)))
