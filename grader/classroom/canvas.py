"""The file that Canvas's gradebook imports."""

from __future__ import annotations

from collections.abc import Sequence

from grader.classroom.results import Result, Scheme
from grader.files.tables import Cell


def canvas_rows(scheme: Scheme, results: Sequence[Result]) -> list[list[Cell]]:
    rows: list[list[Cell]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", scheme.title],
        ["Points Possible", "", "", "", "", scheme.max_score],
    ]
    for result in results:
        # The ungraded get no row, since a blank would erase a grade that was entered by hand.
        if result.marks:
            student = result.student
            school_id = "" if student.canvas_id else student.id
            name = student.name or student.label
            rows.append([name, student.canvas_id, school_id, "", "", result.marks.score])
    return rows
