"""What a worker process does: one submission in, its marks and documents out."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache

from grader.assignment import Assignment
from grader.classroom.results import ExerciseMarks, Marks
from grader.grading.pipeline import Grader
from grader.grading.report import ExerciseReport, Report
from grader.messages import Message, worded
from grader.rendering.reports import FORMATS, wording
from grader.sandbox.runner import Runner
from grader.submissions.model import Submission

STAFF_REPORT = "reports/{}.json"
FEEDBACK = {"feedback/{}.html": "html", "feedback/{}.txt": "text"}
"""Paths, with a gap for the student, and their formats. The summary links to the first."""


@dataclass(frozen=True)
class Marked:
    marks: Marks
    documents: dict[str, bytes]
    """By path, with a gap for the student."""
    doubt: Message | None = None
    """Why the marks must not stand until a person has looked."""


@contextmanager
def marker(assignment: Assignment, feedback: bool) -> Iterator[Callable[[Submission], Marked]]:
    if sys.platform == "linux":
        # With every core busy, a reader that cut in at each line would only slow its child down.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    with Runner() as runner:
        grader = Grader(assignment, runner)

        def mark(submission: Submission) -> Marked:
            report = grader.grade(submission, feedback=feedback)
            documents = _documents(_Alike(report.to_json(), report)) if feedback else {}
            return Marked(marks_of(report), documents, _doubt(report))

        yield mark


def _doubt(report: Report) -> Message | None:
    """Code that Python 3 cannot even read may be right under Python 2."""
    faults = (case.fault for exercise in report.exercises for case in exercise.cases)
    old = next((fault for fault in faults if fault and fault.kind == "python2"), None)
    return Message("submission:python2", file=old.file) if old else None


def marks_of(report: Report) -> Marks:
    return Marks(report.score, tuple(map(_exercise_marks, report.exercises)))


def _exercise_marks(exercise: ExerciseReport) -> ExerciseMarks:
    failed = tuple(case.name for case in exercise.cases if not case.passed)
    named = [(lesson.id, worded(lesson.title)) for lesson in wording.lessons(exercise)]
    first, *others = named or [("", "")]
    scores = tuple((case.name, case.score) for case in exercise.cases)
    return ExerciseMarks(exercise.id, exercise.score, *first, failed, tuple(others), scores)


@dataclass(frozen=True)
class _Alike:
    """A report as a cache key. Most of a class gets one of a few reports."""

    json: str
    report: Report = field(compare=False)


@lru_cache(maxsize=64)
def _documents(alike: _Alike) -> dict[str, bytes]:
    shown = alike.report.for_student()
    texts = {path: FORMATS[name](shown) for path, name in FEEDBACK.items()}
    texts[STAFF_REPORT] = alike.json + "\n"
    return {path: text.encode(errors="backslashreplace") for path, text in texts.items()}
