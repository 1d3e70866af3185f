"""A part of an assignment: some exercises, some cases, or a problem of the student's own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.assignment.model import Assignment, Case, Exercise
from grader.assignment.settings import check_kind
from grader.errors import Refusal, hint
from grader.problems import read_problem


def select(
    assignment: Assignment, ids: Sequence[str], names: Sequence[str], limit: int | None
) -> Assignment:
    """Chosen cases keep their points. Hidden ones cannot be chosen, nor told from unknown ones."""
    known = [exercise.id for exercise in assignment.exercises]
    for name in ids:
        if name not in known:
            raise Refusal("assignment:no-exercise", name=name, hint=hint(name, known))
    exercises = [e for e in assignment.exercises if e.id in ids or not ids]
    if names:
        public = dict.fromkeys(c.name for e in exercises for c in e.cases if not c.hidden)
        own = {name: _own_case(name, public, limit) for name in names if name not in public}
        exercises = [part for e in exercises if (part := _with_cases(e, names, own, limit))]
    return replace(assignment, exercises=tuple(exercises))


def _own_case(name: str, public: dict[str, None], limit: int | None) -> Case:
    if not any(mark in name for mark in ":./"):
        raise Refusal("assignment:no-case", name=name, hint=hint(name, public))
    return Case(name, read_problem(name, Path()), limit)


def _limit(case: Case, given: int | None) -> int | None:
    return case.limit if given is None else given


def _with_cases(
    exercise: Exercise, names: Sequence[str], own: dict[str, Case], limit: int | None
) -> Exercise | None:
    is_bounded = exercise.algorithm.is_bounded
    if is_bounded and any(case.limit is None for case in own.values()):
        raise Refusal("assignment:needs-limit", exercise=exercise.id)
    for case in own.values():
        check_kind(exercise.algorithm, case.problem)
    offered = {**own, **{case.name: case for case in exercise.cases if not case.hidden}}
    cases = tuple(
        replace(offered[name], limit=_limit(offered[name], limit) if is_bounded else None)
        for name in names
        if name in offered
    )
    if not cases:
        return None
    share = sum(case.weight for case in cases) / sum(case.weight for case in exercise.cases)
    return replace(exercise, cases=cases, points=max(0.01, round(exercise.points * share, 2)))
