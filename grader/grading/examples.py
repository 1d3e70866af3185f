"""Puts a run beside the expected one, round its first difference."""

from __future__ import annotations

import shlex
from functools import lru_cache

from grader.assignment import DEFAULT, Case
from grader.assignment.search import SearchExercise
from grader.grading.findings import finding
from grader.grading.report import AnswerReport, Example
from grader.grading.scoring import reported
from grader.messages import worded
from grader.problems import as_searched, describe, notation
from reference.check.frames import frames, seen_frames
from reference.check.verdict import Attempt
from reference.search.engine import Procedure

PASSES_BEFORE = 30
PASSES_AFTER = 12


@lru_cache(maxsize=256)
def example_of(
    exercise: SearchExercise,
    procedure: Procedure,
    case: Case,
    attempt: Attempt,
    option: str | None = None,
    times: int = 1,
    is_explained: bool = True,
) -> Example:
    verdict, following = attempt.verdict(procedure), attempt.follow(procedure)
    focus = (following.difference and following.difference.number) or len(following.search.taken)
    first, last = max(0, focus - PASSES_BEFORE), focus + PASSES_AFTER
    seen = seen_frames(following, attempt.run, first, last)
    wrong = verdict.wrong_answer
    shown = as_searched(case.problem, exercise.algorithm)
    return Example(
        case=case.name or None,
        problem=shown,
        description=describe(shown),
        limit=case.limit,
        replay=None if case.hidden else _replay(exercise, case, option, times),
        finding=finding(exercise, verdict.difference),
        wrong_answer=AnswerReport(worded(wrong.expected), worded(wrong.seen)) if wrong else None,
        fault=attempt.run.fault and reported(attempt.run.fault, is_explained),
        seen=tuple(seen),
        expected=tuple(frames(following.search.run(last), first, last)),
        hidden=case.hidden,
    )


def _replay(exercise: SearchExercise, case: Case, option: str | None, times: int) -> str | None:
    if (name := case.name or notation(case.problem)) is None:
        return None
    words = ["grade run", exercise.id, "--replay", *["--case", _quoted(name)] * times]
    if case.limit is not None and not case.name:
        words += ["--limit", str(case.limit)]
    if option not in (None, DEFAULT):
        words += ["--assignment", _quoted(str(option))]
    return " ".join(words)


def _quoted(word: str) -> str:
    # Double quotes work in every shell, if nothing inside them is special.
    is_plain = all(letter.isalnum() or letter in " -_.,:;=/" for letter in word)
    return f'"{word}"' if is_plain and shlex.quote(word) != word else shlex.quote(word)
