"""Gradescope's results.json. A score that hidden cases bear on waits until grades are published."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from grader.grading.report import ExerciseReport, Report
from grader.messages import say
from grader.rendering.reports import wording
from grader.rendering.reports.plain import exercise_feedback, inert

# Left to its default, the top-level output would be read as HTML.
SETTINGS = {
    "output_format": "text",
    "test_output_format": "text",
    "test_name_format": "text",
    "stdout_visibility": "hidden",
}


def render(report: Report) -> str:
    tests = [test for exercise in report.for_student().exercises for test in _tests(exercise)]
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


def _tests(exercise: ExerciseReport) -> Iterator[dict[str, Any]]:
    public = tuple(case for case in exercise.cases if not case.hidden)
    whole = {
        **_test(f"{exercise.id}: {exercise.title}", exercise.passed, exercise),
        "score": exercise.score,
        "max_score": exercise.max_score,
    }
    if public == exercise.cases:
        yield whole
        return
    # A hidden case can move the whole score to another band, so no point is certain before then.
    if public:
        passed = all(case.passed for case in public)
        score, most = sum(case.score for case in public), sum(case.max_score for case in public)
        shown = replace(exercise, score=score, max_score=most, cases=public, why=None)
        if passed:
            shown = replace(shown, mistakes=(), convention=None, example=None)
        yield _test(f"{exercise.id}: {say('report:public-cases')}", passed, shown)
    yield {**whole, "visibility": "after_published"}


def _test(name: str, passed: bool, exercise: ExerciseReport) -> dict[str, Any]:
    return {
        "name": name,
        "status": "passed" if passed else "failed",
        "output": exercise_feedback(exercise),
        "visibility": "visible",
    }
