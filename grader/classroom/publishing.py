"""The files that speak for the whole class."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from grader.classroom import moodle
from grader.classroom.adjusting import some
from grader.classroom.canvas import canvas_rows
from grader.classroom.ledger import BOOKS
from grader.classroom.outputs import Outputs
from grader.classroom.results import Result, Scheme, gradebook_rows
from grader.classroom.returning import write_archives, xuexitong_rows
from grader.classroom.summary import ClassSummary, case_rows, summarize
from grader.classroom.summary_text import summary_text
from grader.files.tables import Cell, csv_bytes, xlsx_bytes
from grader.messages import Message, worded


def publish(
    outputs: Outputs,
    scheme: Scheme,
    results: Sequence[Result],
    warnings: Sequence[Message | str],
    worksheet: moodle.Worksheet | None,
) -> tuple[ClassSummary, list[str]]:
    """The summary, and the names of the files that are to be uploaded."""
    rows = gradebook_rows(scheme, results)
    for name, encode in zip(BOOKS, (csv_bytes, xlsx_bytes), strict=True):
        outputs.write(name, encode(rows))
    outputs.finish()
    first = []
    if outdated := sum(result.is_outdated(scheme) for result in results):
        first.append(Message("results:outdated", count=outdated))
    if unscaled := sum(not result.is_out_of(scheme) for result in results):
        first.append(Message("results:other-maximum", count=unscaled))
    uploads, last = _write_uploads(outputs, scheme, results, worksheet)
    summary = summarize(scheme, results, [*first, *warnings, *last])
    outputs.write("summary.txt", summary_text(summary).encode())
    copies: list[list[Cell]] = [
        [group, student, worded(each.files)]
        for group, each in enumerate(summary.copies, 1)
        for student in each.students
    ]
    if copies:
        outputs.write("copies.csv", csv_bytes([["group", "student", "files"], *copies]))
    else:
        outputs.remove("copies.csv")
    if any(result.feedback for result in results) or outputs.is_intact("summary.html"):
        from grader.classroom.summary_page import summary_page

        outputs.write("summary.html", summary_page(summary).encode())
        outputs.write("cases.csv", csv_bytes(case_rows(results)))
    return summary, uploads


def _write_uploads(
    outputs: Outputs, scheme: Scheme, results: Sequence[Result], sheet: moodle.Worksheet | None
) -> tuple[list[str], list[Message]]:
    scored = [r if r.is_out_of(scheme) else replace(r, marks=None, final=None) for r in results]
    outputs.write("canvas.csv", csv_bytes(canvas_rows(scheme, scored)))
    names = ["canvas.csv"] if any(result.student.canvas_id for result in results) else []
    warnings = []
    if sheet:
        filled, rowless = moodle.fill(sheet, scheme, scored)
        outputs.write("moodle.csv", filled)
        names.append("moodle.csv")
        warnings += [Message("results:no-moodle-row", student=name) for name in rowless]
    elif outputs.is_intact("moodle.csv"):
        warnings.append(Message("results:old-moodle-file"))
    if rows := xuexitong_rows(scored):
        outputs.write("xuexitong.xlsx", xlsx_bytes(rows))
        names.append("xuexitong.xlsx")
    else:
        outputs.remove("xuexitong.xlsx")
    addresses = moodle.addresses(sheet, results) if sheet else None
    archives, left = write_archives(outputs, results, addresses)
    if left:
        warnings.append(Message("results:in-no-archive", students=some(left)))
    return names + archives, warnings
