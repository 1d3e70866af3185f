"""PrairieLearn's results.json, whose score is a fraction."""

from __future__ import annotations

import json

from grader.messages import worded
from grader.rendering.reports import wording
from grader.rendering.reports.plain import exercise_feedback, inert
from grader.report import Report


def render(report: Report) -> str:
    report = report.for_student()
    tests = [
        {
            "name": exercise.id,
            "description": worded(exercise.title),
            "points": exercise.score,
            "max_points": exercise.max_score,
            "output": exercise_feedback(exercise),
        }
        for exercise in report.exercises
    ]
    document = {
        "gradable": True,
        "score": report.score / report.max_score,
        "message": inert(wording.score_text(report), *wording.remarks(report)),
        "tests": tests,
    }
    return json.dumps(document, indent=2) + "\n"


def unusable(message: str) -> str:
    """This costs the student no attempt."""
    return json.dumps({"gradable": False, "format_errors": [inert(message)]}, indent=2) + "\n"
