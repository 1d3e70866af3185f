"""Puts a run beside the expected one, round its first difference."""

from __future__ import annotations

import shlex
from functools import lru_cache

from grader.assignment import DEFAULT, Case, Exercise
from grader.grading.report import Example
from grader.grading.scoring import finding
from grader.problems import as_searched, describe, notation
from reference.check.frames import frames, seen_frames
from reference.check.verdict import Attempt
from reference.search.engine import Procedure

PASSES_BEFORE = 30
PASSES_AFTER = 12


@lru_cache(maxsize=256)
def example_of(
    exercise: Exercise,
    procedure: Procedure,
    case: Case,
    attempt: Attempt,
    option: str | None = None,
    times: int = 1,
) -> Example:
    verdict, following = attempt.verdict(procedure), attempt.follow(procedure)
    focus = (following.difference and following.difference.number) or len(following.search.taken)
    first, last = max(0, focus - PASSES_BEFORE), focus + PASSES_AFTER
    seen = seen_frames(following, attempt.run, first, last)
    shown = as_searched(case.problem, exercise.algorithm)
    return Example(
        case=case.name or None,
        problem=shown,
        description=describe(shown),
        limit=case.limit,
        replay=None if case.hidden else _replay(exercise, case, option, times),
        finding=finding(exercise, verdict.difference),
        wrong_answer=verdict.wrong_answer,
        fault=attempt.run.fault,
        seen=tuple(seen),
        expected=tuple(frames(following.search.run(last), first, last)),
        hidden=case.hidden,
    )


def _replay(exercise: Exercise, case: Case, option: str | None, times: int) -> str | None:
    if (name := case.name or notation(case.problem)) is None:
        return None
    # Double quotes work in every shell, if nothing inside them is special.
    is_plain = all(letter.isalnum() or letter in " -_.,:;=" for letter in name)
    word = f'"{name}"' if is_plain and shlex.quote(name) != name else shlex.quote(name)
    words = ["grade run", exercise.id, "--replay", *["--case", word] * times]
    if case.limit is not None and not case.name:
        words += ["--limit", str(case.limit)]
    if option not in (None, DEFAULT):
        words += ["--assignment", str(option)]
    return " ".join(words)
