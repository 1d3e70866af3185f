"""Gradescope's results.json. The score on hidden cases waits until grades are published."""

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
    hidden = [case for case in exercise.cases if case.hidden]
    most = round(exercise.max_score - sum(case.max_score for case in hidden), 2)
    passed = all(case.passed for case in public)
    # The visible part must not tell of the hidden one, which therefore carries what a band changes.
    plain = most if passed else round(sum(case.score for case in public), 2)
    score = plain if hidden else exercise.score
    if public:
        shown = replace(
            exercise,
            score=score,
            max_score=most,
            cases=public,
            why=None if hidden else exercise.why,
        )
        if passed:
            shown = replace(shown, mistakes=(), convention=None, example=None)
        name = f"{exercise.id}: {say('report:public-cases') if hidden else exercise.title}"
        yield _test(name, score, most, passed, exercise_feedback(shown), "visible")
    for case in hidden:
        yield _test(
            f"{exercise.id}: {wording.case_name(case)}",
            round(exercise.score - score, 2),
            round(exercise.max_score - most, 2),
            case.passed,
            exercise_feedback(exercise) if passed else wording.case_text(case),
            "after_published",
        )


def _test(
    name: str, score: float, most: float, passed: bool, output: str, visibility: str
) -> dict[str, Any]:
    return {
        "name": name,
        "score": score,
        "max_score": most,
        "status": "passed" if passed else "failed",
        "output": output,
        "visibility": visibility,
    }
