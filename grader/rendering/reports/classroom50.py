"""Classroom 50's result.json. It takes only whole numbers, so scores are in hundredths."""

from __future__ import annotations

import json
import os
import time
from typing import Any

from grader.rendering.reports import wording
from grader.rendering.reports.plain import exercise_feedback, inert
from grader.report import Report

# The platform's variables, and what stands in for each in a run elsewhere.
CONTEXT = {
    "classroom": ("CLASSROOM", "local"),
    "assignment": ("ASSIGNMENT", "local"),
    "assignment_type": ("ASSIGNMENT_TYPE", "individual"),
    "owner": ("OWNER", "local"),
    "submission": ("SUBMISSION_TAG", "submit/local"),
    "commit": ("COMMIT_URL", "about:blank"),
    "release": ("RELEASE_URL", "about:blank"),
    "review": ("REVIEW_URL", "about:blank"),
}


def render(report: Report) -> str:
    report = report.for_student()
    caveats = [inert(caveat) for caveat in wording.remarks(report)]
    return _document(
        [
            _test(e.id, e.score, e.max_score, "\n\n".join([exercise_feedback(e), *caveats]))
            for e in report.exercises
        ]
    )


def unusable(message: str, max_score: float) -> str:
    return _document([_test("submission", 0, max_score, inert(message))])


def _test(name: str, score: float, max_score: float, output: str) -> dict[str, Any]:
    return {
        "test-name": name,
        "passed": score == max_score,
        "score": round(score * 100),
        "max-score": round(max_score * 100),
        "output": output,
    }


def _document(tests: list[dict[str, Any]]) -> str:
    document = {
        "schema": "classroom50/result/v1",
        **{key: os.environ.get(name) or default for key, (name, default) in CONTEXT.items()},
        "datetime": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        **{key: sum(test[key] for test in tests) for key in ("score", "max-score")},
        "tests": tests,
    }
    return json.dumps(document, indent=2) + "\n"
