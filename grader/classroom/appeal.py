"""Why one student has their score, for staff: from the stored report, hidden cases included."""

from __future__ import annotations

from collections.abc import Iterator

from grader.classroom.decisions import student_finder
from grader.classroom.feedback import page_of
from grader.classroom.migration import migrate
from grader.classroom.outputs import Outputs
from grader.classroom.records import Record, load_records
from grader.classroom.results import Scheme
from grader.classroom.sources import SOURCES
from grader.commands import quoted
from grader.errors import Refusal
from grader.files.controls import printable
from grader.files.tables import number
from grader.messages import say, worded
from grader.rendering.reports import FORMATS, wording
from grader.report import Report
from grader.terminal import paragraph

PAGE = "appeals/{}.html"


def review(outputs: Outputs, name: str) -> str:
    """The text for the terminal. The page with the players is written into the folder."""
    migrate(outputs)
    if not (records := load_records(outputs)):
        raise Refusal("appeal:no-results", folder=str(outputs.folder))
    record = student_finder(records)([name])
    scheme = Scheme(**(outputs.load("published.json") or outputs.load("scheme.json")))
    result, page = record.result, page_of(record, scheme, (), outputs)
    notes = result.remarks(scheme)
    ending = [paragraph(say("appeal:notes", notes=notes))] if notes else []
    if result.arrival.time:
        ending.append(say("appeal:sent", time=result.arrival.time.replace("T", " ")))
    if not result.marks:
        lines = [say("appeal:ungraded", student=page.student, status=result.status.label)]
        lines += map(worded, result.settled.remarks)
        return "\n".join([*map(paragraph, lines), *ending]) + "\n"
    if not page.report:
        raise Refusal("appeal:no-report", student=page.student, score=number(page.score or 0))
    report, path = page.headed(), PAGE.format(record.stem)
    outputs.write(path, FORMATS["html"](report).encode(errors="backslashreplace"))
    outputs.finish()
    ending += [*_rerun(report, record, scheme, outputs)]
    ending.append(printable(say("appeal:page", path=str(outputs.folder / path))))
    return "\n".join([FORMATS["text"](report), *_lost_cases(report), *ending]) + "\n"


def _lost_cases(report: Report) -> Iterator[str]:
    for exercise in report.exercises:
        if lost := [case for case in exercise.cases if not case.passed]:
            yield say("appeal:lost", exercise=exercise.id)
            for case in lost:
                code = "appeal:hidden-case" if case.hidden else "appeal:case"
                why = wording.case_text(case)
                text = say(code, case=case.name, score=wording.score_text(case), why=why)
                yield paragraph(text, "  ", "    ")
            yield ""


def _rerun(report: Report, record: Record, scheme: Scheme, outputs: Outputs) -> Iterator[str]:
    lost = [(e.id, case) for e in report.exercises for case in e.cases if not case.passed]
    if not record.sources:
        return
    folder = str(outputs.folder / SOURCES.format(record.stem))
    yield printable(say("appeal:sources", folder=folder))
    if lost:
        exercise, case = max(lost, key=lambda each: each[1].hidden)
        words = ["grade", "run", folder, "--staff", "--assignment", scheme.source]
        yield say("appeal:rerun")
        yield "  " + printable(" ".join(map(quoted, [*words, "-e", exercise, "--case", case.name])))
