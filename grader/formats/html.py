"""A report as one offline page: the score, each mistake, and a player at the first difference."""

from __future__ import annotations

from grader import pages
from grader.formats import wording
from grader.pages.comparison import comparison
from grader.report import Report


def render(report: Report) -> str:
    players = {
        exercise.id: player
        for exercise in report.exercises
        if exercise.example and (player := comparison(exercise.example))
    }
    return pages.render("report.html", report=report, players=players, wording=wording)
