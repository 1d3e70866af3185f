"""The class summary as a page, which links to each student's feedback."""

from __future__ import annotations

from urllib.parse import quote

from grader.classroom.summary import ClassSummary
from grader.files.tables import number
from grader.messages import say
from grader.rendering import pages

HARDEST = 10


def summary_page(summary: ClassSummary) -> str:
    students = summary.students
    return pages.render(
        "summary.html",
        summary=summary,
        say=say,
        hardest=summary.hardest_cases[:HARDEST],
        links={r.student.label: quote(r.feedback, errors="surrogateescape") for r in students},
        number=number,
    )
