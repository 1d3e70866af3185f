"""Gradescope's results.json. A score that hidden cases bear on waits until grades are published."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from grader.messages import say, worded
from grader.rendering.reports import wording
from grader.rendering.reports.plain import exercise_feedback, inert
from grader.report import ExerciseReport, Report

# Left to its default, the top-level output would be read as HTML.
SETTINGS = {
    "output_format": "text",
    "test_output_format": "text",
    "test_name_format": "text",
    "stdout_visibility": "hidden",
}


def render(report: Report, public: Report | None = None) -> str:
    """`public` is the same work graded on the public cases alone, for the rows shown at once."""
    report = report.for_student()
    apart = {exercise.id: exercise for exercise in public.exercises} if public else {}
    tests = [test for e in report.exercises for test in _tests(e, apart.get(e.id))]
    later = (
        [say("report:hidden-later")]
        if any(test["visibility"] != "visible" for test in tests)
        else []
    )
    return _document(report.score, inert(*wording.remarks(report), *later), tests)


def unusable(message: str) -> str:
    return _document(0, inert(message), [])


def _document(score: float, output: str, tests: list[dict[str, Any]]) -> str:
    return (
        json.dumps({"score": score, "output": output, **SETTINGS, "tests": tests}, indent=2) + "\n"
    )


def _tests(exercise: ExerciseReport, apart: ExerciseReport | None) -> Iterator[dict[str, Any]]:
    whole = {
        **_test(f"{exercise.id}: {worded(exercise.title)}", exercise.passed, exercise),
        "score": exercise.score,
        "max_score": exercise.max_score,
    }
    if not any(case.hidden for case in exercise.cases):
        yield whole
        return
    # A hidden case can move the whole score to another band, so no point is certain before then.
    if (shown := apart or _undiagnosed(exercise)).cases:
        passed = all(case.passed for case in shown.cases)
        yield _test(f"{exercise.id}: {say('report:public-cases')}", passed, shown)
    yield {**whole, "visibility": "after_published"}


def _undiagnosed(exercise: ExerciseReport) -> ExerciseReport:
    """The public cases alone. A diagnosis draws on every run, so it would tell of the others."""
    public = tuple(case for case in exercise.cases if not case.hidden)
    score, most = sum(case.score for case in public), sum(case.max_score for case in public)
    shown = replace(exercise, score=score, max_score=most, cases=public, why=None)
    return replace(shown, mistakes=(), convention=None, example=None)


def _test(name: str, passed: bool, exercise: ExerciseReport) -> dict[str, Any]:
    return {
        "name": name,
        "status": "passed" if passed else "failed",
        "output": exercise_feedback(exercise),
        "visibility": "visible",
    }
