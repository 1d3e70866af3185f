"""Feedback as plain text, for pages that other programs build. Nothing in it can open a tag."""

from __future__ import annotations

import re
from collections.abc import Iterable

from grader.messages import say, worded
from grader.rendering.reports import wording
from grader.rendering.reports.text import details
from grader.report import CaseReport, ExerciseReport
from grader.terminal import paragraph

LONGEST_PROBLEM = 400


def inert(*texts: str) -> str:
    return _joined(map(paragraph, texts))


def exercise_feedback(exercise: ExerciseReport) -> str:
    return _joined([paragraph(wording.headline(exercise)), *details(exercise)])


def case_feedback(exercise: ExerciseReport, case: CaseReport) -> str:
    """Why one case lost points, and then what is known about its exercise."""
    lead = say(
        "report:case-lead",
        name=wording.case_name(case),
        score=wording.score_text(case),
        why=wording.case_text(case),
    )
    problem = (
        [say("report:problem-line", problem=case.problem)]
        if 0 < len(worded(case.problem or "")) <= LONGEST_PROBLEM
        else []
    )
    return f"{inert(lead, *problem)}\n\n{exercise_feedback(exercise)}"


def _joined(blocks: Iterable[str]) -> str:
    return re.sub(r"<(?=[A-Za-z/!?])", "< ", "\n\n".join(blocks))
