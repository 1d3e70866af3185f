"""PrairieLearn's results.json, whose score is a fraction."""

from __future__ import annotations

import json

from grader.grading.report import Report
from grader.rendering.reports import wording
from grader.rendering.reports.plain import exercise_feedback, inert


def render(report: Report) -> str:
    tests = [
        {
            "name": exercise.id,
            "description": exercise.title,
            "points": exercise.score,
            "max_points": exercise.max_score,
            "output": exercise_feedback(exercise),
        }
        for exercise in report.for_student().exercises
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
