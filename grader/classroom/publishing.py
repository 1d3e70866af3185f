"""The files that speak for the whole class."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from grader.classroom import moodle
from grader.classroom.canvas import canvas_rows
from grader.classroom.outputs import Outputs
from grader.classroom.results import Result, Scheme, gradebook_rows
from grader.classroom.summary import ClassSummary, summarize
from grader.classroom.summary_text import summary_text
from grader.files.tables import csv_bytes, xlsx_bytes
from grader.messages import Message


def publish(
    outputs: Outputs,
    scheme: Scheme,
    results: Sequence[Result],
    warnings: Sequence[Message | str],
    worksheet: moodle.Worksheet | None,
) -> ClassSummary:
    rows = gradebook_rows(scheme, results)
    outputs.write("gradebook.csv", csv_bytes(rows))
    outputs.write("gradebook.xlsx", xlsx_bytes(rows))
    warnings = [*warnings]
    if outdated := sum(result.is_outdated(scheme) for result in results):
        warnings.insert(0, Message("results:outdated", count=outdated))
    uploaded = [r if r.is_out_of(scheme) else replace(r, marks=None) for r in results]
    if unscaled := sum(not result.is_out_of(scheme) for result in results):
        warnings.insert(1, Message("results:other-maximum", count=unscaled))
    outputs.write("canvas.csv", csv_bytes(canvas_rows(scheme, uploaded)))
    if worksheet:
        filled, rowless = moodle.fill(worksheet, scheme, uploaded)
        outputs.write("moodle.csv", filled)
        warnings += [Message("results:no-moodle-row", student=name) for name in rowless]
    elif outputs.is_intact("moodle.csv"):
        warnings.append(Message("results:old-moodle-file"))
    summary = summarize(scheme, results, warnings)
    outputs.write("summary.txt", summary_text(summary).encode())
    if any(result.feedback for result in results) or outputs.is_intact("summary.html"):
        from grader.classroom.summary_page import summary_page

        outputs.write("summary.html", summary_page(summary).encode())
    outputs.finish()
    return summary
