"""The file that Canvas's gradebook imports."""

from __future__ import annotations

import re
from collections.abc import Sequence

from grader.classroom.results import Result, Scheme
from grader.files.tables import Cell

_TOTAL = re.compile(r"(Current|Final|Override) (?=Score|Points|Grade|Status)")
_RESERVED = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Integration ID")


def canvas_rows(scheme: Scheme, results: Sequence[Result]) -> list[list[Cell]]:
    rows: list[list[Cell]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", _column_title(scheme.title)],
        ["Points Possible", "", "", "", "", scheme.total],
    ]
    for result in results:
        # The ungraded get no row, since a blank would erase a grade that was entered by hand.
        if result.score is not None:
            student = result.student
            school_id = "" if student.canvas_id else student.id
            name = student.name or student.label
            rows.append([name, student.canvas_id, school_id, "", "", result.score])
    return rows


def _column_title(title: str) -> str:
    """Canvas drops what looks like a column of its own, and takes a last "(2)" for an id."""
    title = re.sub(r"\((\d+)\)$", r"[\1]", _TOTAL.sub(r"\1-", title))
    return f"{title}." if title in _RESERVED else title
