"""Grades each upload of a class, unless the results folder shows that nothing has changed."""

from __future__ import annotations

import hashlib
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from grader.assignment import Assignment
from grader.classroom.grading import FEEDBACK, Marked, marker
from grader.classroom.outputs import Outputs
from grader.classroom.pool import Failure, run_all
from grader.classroom.results import ExerciseMarks, Marks, Result, Status
from grader.classroom.upload import Upload
from grader.errors import Refusal
from grader.submissions.placing import Submission
from grader.version import __version__

_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


@dataclass(frozen=True)
class Terms:
    """All that a result depends on, apart from the submission."""

    assignment: Assignment
    feedback: bool
    protection: str

    def key(self, stem: str, submission: Submission) -> str:
        files = sorted(
            (name, hashlib.sha256(data).digest()) for name, data in submission.files.items()
        )
        grader = (__version__, sys.version_info[:2], self.protection, self.feedback and FEEDBACK)
        return _digest(ascii((grader, self.assignment.fingerprint, stem, files)))


@dataclass(frozen=True)
class _Pending:
    result: Result
    stem: str
    key: str


def grade_class(
    uploads: Sequence[Upload],
    terms: Terms,
    outputs: Outputs,
    workers: int,
    advance: Callable[[], object],
) -> tuple[list[Result], int]:
    """The results by student, and how many of them were kept from an earlier run."""
    results: list[Result] = []
    kept = 0

    def settle(result: Result) -> None:
        results.append(result)
        advance()

    def tasks() -> Iterator[tuple[_Pending, Submission]]:
        nonlocal kept
        for upload, stem in zip(
            uploads, file_stems([p.student.label for p in uploads]), strict=True
        ):
            result, submission = _open(upload, terms.assignment.files)
            if submission is None:
                settle(result)
                continue
            pending = _Pending(result, stem, terms.key(stem, submission))
            if (stored := outputs.recall(pending.key)) is None:
                yield pending, submission
            else:
                kept += 1
                settle(_graded(pending, _from_plain(stored), terms))

    setup = partial(marker, terms.assignment, terms.feedback)
    with closing(run_all(setup, tasks(), workers)) as answers:
        for pending, answer in answers:
            if isinstance(answer, Failure):
                settle(replace(pending.result, notes=(answer.cause, *pending.result.notes)))
            else:
                settle(_graded(pending, _from_plain(_store(pending, answer, outputs)), terms))
    return sorted(results, key=lambda result: result.student.label), kept


def file_stems(labels: Sequence[str]) -> list[str]:
    """A file name for each label that is safe and distinct on any system."""
    plain = [re.sub(r"[^\w-]+", _gap, label).strip("_-")[:50] for label in labels]
    uses = Counter(stem.casefold() for stem in plain)
    return [
        stem
        if stem and uses[stem.casefold()] == 1 and not _DEVICE.fullmatch(stem)
        else f"{stem}~{_digest(ascii(label))[:8]}"
        for stem, label in zip(plain, labels, strict=True)
    ]


def _gap(match: re.Match[str]) -> str:
    """Combining marks stay: they are the vowels of many scripts."""
    return match[0] if all(unicodedata.category(c)[0] == "M" for c in match[0]) else "_"


def _open(upload: Upload, wanted: Sequence[str]) -> tuple[Result, Submission | None]:
    """A result that still has a submission to grade stands as a fault until it gets its marks."""
    result = Result(upload.student, Status.FAULT, late=upload.late)
    try:
        contents = upload.open(wanted)
    except Refusal as cause:
        return replace(result, status=Status.FLAGGED, notes=(str(cause),)), None
    if not contents.submission.files:
        return replace(result, status=Status.MISSING), None
    return replace(result, notes=contents.notes), contents.submission


def _store(pending: _Pending, marked: Marked, outputs: Outputs) -> Any:
    documents = {path.format(pending.stem): data for path, data in marked.documents.items()}
    for name, data in documents.items():
        outputs.write(name, data)
    plain = _to_plain(marked.marks)
    outputs.remember(pending.key, plain, documents)
    return plain


def _graded(pending: _Pending, marks: Marks, terms: Terms) -> Result:
    link = next(iter(FEEDBACK)).format(pending.stem) if terms.feedback else ""
    return replace(pending.result, status=Status.GRADED, marks=marks, feedback=link)


def _to_plain(marks: Marks) -> Any:
    rows = [(e.id, e.score, e.mistake, e.mistake_title, e.failed_cases) for e in marks.exercises]
    return marks.score, rows


def _from_plain(plain: Any) -> Marks:
    # Interned, a class's thousands of copies of each case name take the room of one.
    score, rows = plain
    exercises = (
        ExerciseMarks(name, earned, mistake, title, tuple(map(sys.intern, failed)))
        for name, earned, mistake, title, failed in rows
    )
    return Marks(score, tuple(exercises))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
