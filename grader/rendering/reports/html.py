"""A report as one offline page: the score, each mistake, and a player at the first difference."""

from __future__ import annotations

from dataclasses import replace

from grader.messages import say, worded
from grader.rendering import pages
from grader.rendering.reports import quotes, wording
from grader.rendering.reports.comparison import comparison
from grader.report import Example, Report

LONGEST_DESCRIPTION = 200


def render(report: Report) -> str:
    players = {
        exercise.id: player
        for exercise in report.exercises
        if exercise.example and (player := comparison(exercise.example))
    }
    return pages.render(
        "report.html",
        report=report,
        players=players,
        wording=wording,
        quotes=quotes,
        problem_text=_problem_text,
    )


def _problem_text(example: Example, is_drawn: bool) -> str:
    if is_drawn and len(worded(example.description)) > LONGEST_DESCRIPTION:
        example = replace(example, description=say("report:drawn-below"))
    return wording.problem_text(example)
