"""The files that speak for the whole class."""

from __future__ import annotations

from collections.abc import Sequence

from grader.classroom import moodle
from grader.classroom.canvas import canvas_rows
from grader.classroom.outputs import Outputs
from grader.classroom.results import Result, Scheme, gradebook_rows
from grader.classroom.summary import ClassSummary, summarize
from grader.classroom.summary_text import summary_text
from grader.files.tables import csv_bytes, xlsx_bytes


def publish(
    outputs: Outputs,
    scheme: Scheme,
    results: Sequence[Result],
    warnings: Sequence[str],
    worksheet: moodle.Worksheet | None,
) -> ClassSummary:
    rows = gradebook_rows(scheme, results)
    outputs.write("gradebook.csv", csv_bytes(rows))
    outputs.write("gradebook.xlsx", xlsx_bytes(rows))
    outputs.write("canvas.csv", csv_bytes(canvas_rows(scheme, results)))
    if worksheet:
        filled, rowless = moodle.fill(worksheet, scheme, results)
        outputs.write("moodle.csv", filled)
        warnings = [*warnings, *(f"{name} has no row in the Moodle worksheet" for name in rowless)]
    summary = summarize(scheme, results, warnings)
    outputs.write("summary.txt", summary_text(summary).encode())
    if any(result.feedback for result in results):
        from grader.classroom.summary_page import summary_page

        outputs.write("summary.html", summary_page(summary).encode())
    outputs.finish()
    return summary
