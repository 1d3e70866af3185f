"""Grades each upload of a class, unless the results folder shows that nothing has changed."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from hashlib import sha256
from pathlib import Path

from grader.assignment import Assignment
from grader.classroom.grading import FEEDBACK, Marked, marker
from grader.classroom.migration import migrate
from grader.classroom.outputs import Outputs
from grader.classroom.pool import Failure, run_all
from grader.classroom.records import Record, load_records, save_record
from grader.classroom.register import claim_folder, enrol
from grader.classroom.results import Result, Scheme, Status
from grader.classroom.upload import Upload
from grader.errors import Refusal
from grader.files.tables import number
from grader.messages import Message, language
from grader.submissions.model import Submission


@dataclass(frozen=True)
class Terms:
    """All that a result depends on, apart from the submission."""

    assignment: Assignment
    feedback: bool
    protection: str

    @cached_property
    def scheme(self) -> Scheme:
        chosen = self.assignment
        ids = tuple(exercise.id for exercise in chosen.exercises)
        version = replace(chosen, option=None, source="").fingerprint  # However it was named.
        return Scheme(chosen.title, chosen.points, ids, chosen.source, version)

    @cached_property
    def digest(self) -> str:
        grader = (_own_files(), sys.version_info[:2], self.protection, language())
        return _digest((grader, self.assignment.fingerprint, self.assignment.source))


@dataclass(frozen=True)
class ClassRun:
    results: list[Result]
    """Of the whole class, by label."""
    unchanged: int
    """How many sent the work that an earlier run had graded."""
    kept: int
    """How many have a grade from an earlier run, and no work in this one."""
    is_complete: bool
    """Whether all the work in this run has its grade."""


def grade_class(
    uploads: Sequence[Upload],
    terms: Terms,
    outputs: Outputs,
    workers: int,
    advance: Callable[[], object],
) -> ClassRun:
    migrate(outputs)
    claim_folder(outputs, terms.scheme)
    stored = {record.stem: record for record in load_records(outputs)}
    enrolled, absent = enrol(uploads, list(stored.values()))
    results = [record.result for record in absent]
    unchanged, kept, failed = 0, sum(bool(result.marks) for result in results), 0

    def settle(record: Record) -> None:
        if record != stored.get(record.stem):
            save_record(outputs, record)
        results.append(record.result)
        advance()

    def tasks() -> Iterator[tuple[tuple[Record, Record], Submission]]:
        nonlocal unchanged, kept, failed
        for upload, old in zip(uploads, enrolled, strict=True):
            new, submission = _open(upload, old, terms)
            if new.result.status is Status.MISSING:
                kept += bool(old.result.marks)
                settle(old)
            elif submission is None:
                failed += 1
                settle(_ungraded(old, new))
            elif _still_holds(old, new, terms, outputs):
                unchanged += 1
                sent = new.result
                result = replace(old.result, late=sent.late, time=sent.time, notes=sent.notes)
                settle(replace(old, result=result))
            else:
                yield (old, new), submission

    setup = partial(marker, terms.assignment, terms.feedback)
    with closing(run_all(setup, tasks(), workers)) as answers:
        for (old, new), answer in answers:
            if isinstance(answer, Failure):
                failed += 1
                settle(_after_fault(old, new, answer.cause))
            elif answer.doubt:
                failed += 1
                notes = (answer.doubt, *new.result.notes)
                flagged = replace(new.result, status=Status.FLAGGED, notes=notes)
                settle(_ungraded(old, replace(new, result=flagged)))
            else:
                settle(_graded(new, answer, terms, outputs))
    return ClassRun(sorted(results, key=lambda r: r.student.label), unchanged, kept, not failed)


def _open(upload: Upload, old: Record, terms: Terms) -> tuple[Record, Submission | None]:
    """A record that still has a submission to grade stands as a fault until it gets its marks."""
    time = max((claim.attempt for claim, _ in upload.items), default="")
    result = Result(old.result.student, Status.FAULT, late=upload.late, time=time)
    new = Record(old.stem, result, documents=old.documents)
    try:
        contents = upload.open(terms.assignment.functions)
    except Refusal as cause:
        flagged = replace(result, status=Status.FLAGGED, notes=(cause.message,))
        return replace(new, result=flagged), None
    if not (files := contents.submission.files):
        return replace(new, result=replace(result, status=Status.MISSING)), None
    work = _digest(sorted((name, sha256(data).digest()) for name, data in files.items()))
    result = replace(result, notes=contents.notes)
    return replace(new, result=result, work=work, terms=terms.digest), contents.submission


def _still_holds(old: Record, new: Record, terms: Terms, outputs: Outputs) -> bool:
    if not old.result.marks or (old.work, old.terms) != (new.work, new.terms):
        return False
    has_feedback = bool(old.documents) and all(map(outputs.is_intact, old.documents))
    return has_feedback or not terms.feedback


def _graded(new: Record, marked: Marked, terms: Terms, outputs: Outputs) -> Record:
    documents = {path.format(new.stem): data for path, data in marked.documents.items()}
    for name in new.documents.keys() - documents.keys():
        outputs.remove(name)  # It explains marks that the student no longer has.
    for name, data in documents.items():
        outputs.write(name, data)
    link = next(iter(FEEDBACK)).format(new.stem) if documents else ""
    result = replace(
        new.result, status=Status.GRADED, marks=marked.marks, feedback=link, scheme=terms.scheme
    )
    digests = {name: outputs.digests[name] for name in documents}
    return replace(new, result=result, documents=digests)


def _after_fault(old: Record, new: Record, cause: Message) -> Record:
    """A grade of the same work stands. The first release did not note what the work was."""
    if old.result.marks and old.work in (new.work, ""):
        notes = (Message("batch:grade-stands", cause=cause), *new.result.notes)
        return replace(old, result=replace(old.result, notes=notes), terms="")
    notes = (cause, *new.result.notes)
    return _ungraded(old, replace(new, result=replace(new.result, notes=notes)))


def _ungraded(old: Record, new: Record) -> Record:
    score = old.result.marks.score if old.result.marks else old.earlier_score
    if score is None:
        return new
    notes = (*new.result.notes, Message("batch:earlier-score", score=number(score)))
    return replace(new, result=replace(new.result, notes=notes), earlier_score=score)


def _own_files() -> list[tuple[str, bytes]]:
    """The grader by its contents: its version number does not change with every fix."""
    root = Path(__file__).parents[2]
    return sorted(
        (path.relative_to(root).as_posix(), sha256(path.read_bytes()).digest())
        for package in ("exercises", "reference", "grader")
        for path in (root / package).rglob("*.*")
        if "__pycache__" not in path.parts[-2:] and path.is_file()
    )


def _digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()
