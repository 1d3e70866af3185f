"""Grades each upload of a class, unless the results folder shows that nothing has changed."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from hashlib import sha256
from pathlib import Path

from grader.assignment import Assignment
from grader.classroom.grading import STAFF_REPORT, Marked, marker
from grader.classroom.outputs import Outputs
from grader.classroom.recency import arrival_of, is_older
from grader.classroom.records import Record, digest, save_record
from grader.classroom.results import Result, Scheme, Status
from grader.classroom.sources import functions_in, kept_submission, places, sources_run
from grader.classroom.upload import Upload
from grader.errors import Refusal
from grader.files.tables import number
from grader.messages import Message, language
from grader.pool import Failure, run_all
from grader.submissions.model import Submission

_FROM_THE_DOWNLOAD = ("late", "arrival", "notes", "unused")


@dataclass(frozen=True)
class Terms:
    """All that a result depends on, apart from the submission."""

    assignment: Assignment
    feedback: bool
    protection: Message | str
    takes_older: bool = False
    """Whether a download's work replaces newer work in the results."""

    @cached_property
    def scheme(self) -> Scheme:
        chosen = self.assignment
        ids = tuple(exercise.id for exercise in chosen.exercises)
        version = replace(chosen, option=None, source="").fingerprint  # However it was named.
        return Scheme(chosen.title, chosen.points, ids, chosen.source, version)

    @cached_property
    def digest(self) -> str:
        grader = (_own_files(), sys.version_info[:2], self.protection)
        return digest((grader, self.assignment.fingerprint, self.assignment.source))


@dataclass(frozen=True)
class ClassRun:
    records: list[Record]
    """Of the whole class, by label."""
    unchanged: int
    """How many sent the work that an earlier run had graded."""
    kept: int
    """How many have a grade for earlier work, and no work in this download."""
    is_complete: bool
    """Whether all the work in this run has its grade."""
    passed_over: Sequence[str] = ()
    """Those whose work in this download is older than that in the results, by label."""


def grade_class(
    enrolled: Sequence[tuple[Upload, Record]],
    stored: Mapping[str, Record],
    terms: Terms,
    outputs: Outputs,
    workers: int,
    advance: Callable[[], object],
) -> ClassRun:
    records, passed_over = [], []
    unchanged = kept = failed = 0

    def settle(record: Record) -> None:
        if record != stored.get(record.stem):
            save_record(outputs, record)
        records.append(record)
        advance()

    def tasks() -> Iterator[tuple[tuple[Record, Record, Submission], Submission]]:
        nonlocal unchanged, kept, failed
        for upload, old in enrolled:
            new, submission = _open(upload, old, terms)
            is_missing = new.result.status is Status.MISSING
            if is_missing or (not terms.takes_older and is_older(new, old)):
                if is_missing:
                    kept += bool(old.result.marks)
                else:
                    passed_over.append(old.result.student.label)
                new, submission = _reopen(old, terms, outputs)
                if submission is None:
                    settle(old)
                else:
                    yield (old, new, submission), submission
            elif submission is None:
                failed += 1
                settle(_ungraded(old, new))
            elif _still_holds(old, new, terms, outputs):
                unchanged += 1
                sent = {name: getattr(new.result, name) for name in _FROM_THE_DOWNLOAD}
                settle(replace(old, result=replace(old.result, **sent)))
            else:
                yield (old, new, submission), submission

    setup = partial(marker, terms.assignment, terms.feedback)
    with closing(run_all(setup, tasks(), workers)) as answers:
        for (old, new, submission), answer in answers:
            if isinstance(answer, Failure):
                failed += 1
                settle(_after_fault(old, new, answer.cause))
            elif answer.doubt:
                failed += 1
                notes = (answer.doubt, *new.result.notes)
                flagged = replace(new.result, status=Status.FLAGGED, notes=notes)
                settle(_ungraded(old, replace(new, result=flagged)))
            else:
                settle(_graded(new, answer, submission, terms, outputs))
    records.sort(key=lambda record: record.result.student.label)
    return ClassRun(records, unchanged, kept, not failed, passed_over)


def _open(upload: Upload, old: Record, terms: Terms) -> tuple[Record, Submission | None]:
    """A record that still has a submission to grade stands as a fault until it gets its marks."""
    result = Result(old.result.student, Status.FAULT, late=upload.late, arrival=upload.arrival)
    is_mended = not result.arrival.platform and (
        old.is_mended or old.result.status is Status.FLAGGED
    )
    if is_mended:  # That changes nothing of how it arrived, however many tries it takes.
        result = replace(result, late=old.result.late, arrival=old.result.arrival)
    new = Record(old.stem, result, documents=old.documents, page=old.page)
    new = replace(new, replaced=old.all_work, is_mended=is_mended, sent_for=old.sent_for)
    try:
        contents = upload.open(terms.assignment.functions)
    except Refusal as cause:
        flagged = replace(result, status=Status.FLAGGED, notes=(cause.message,))
        return replace(new, result=flagged, work=digest(upload.listing())), None
    if not (files := contents.submission.files):
        return replace(new, result=replace(result, status=Status.MISSING)), None
    work = digest(sorted((name, sha256(data).digest()) for name, data in files.items()))
    unused = tuple((file.path, file.size) for file in contents.submission.unused)
    result = replace(result, notes=contents.notes, unused=unused)
    if not result.arrival.platform and work == old.work:  # Staff have only unpacked it.
        result = replace(result, late=old.result.late, arrival=old.result.arrival)
    else:
        result = replace(result, arrival=arrival_of(work, result.arrival, old))
    return replace(new, result=result, work=work, terms=terms.digest), contents.submission


def _reopen(old: Record, terms: Terms, outputs: Outputs) -> tuple[Record, Submission | None]:
    """Work from an earlier download, if it is kept and is due to be graded again."""
    notes = tuple(n for n in old.result.notes if getattr(n, "code", "") != "batch:grade-stands")
    result = replace(old.result, status=Status.FAULT, marks=None, notes=notes)
    new = replace(old, result=result, terms=terms.digest)
    if not old.result.marks or _still_holds(old, new, terms, outputs):
        return old, None
    return new, kept_submission(old, terms.assignment.functions, outputs)


def _still_holds(old: Record, new: Record, terms: Terms, outputs: Outputs) -> bool:
    if not old.result.marks or (old.work, old.terms) != (new.work, new.terms):
        return False
    documents = [STAFF_REPORT.format(old.stem), *(place for _, place in old.sources)]
    return not terms.feedback or all(map(outputs.is_intact, documents))


def _graded(
    new: Record, marked: Marked, submission: Submission, terms: Terms, outputs: Outputs
) -> Record:
    wanted, documents = terms.assignment.functions, {}
    result = replace(
        new.result, status=Status.GRADED, marks=marked.marks, feedback="", scheme=terms.scheme
    )
    if terms.feedback or new.sources:  # What is graded from the folder alone must stay there.
        sources = sources_run(submission, wanted)
        kept = places(new.stem, sources)
        documents = {kept[path]: source for path, source in sources.items()}
        new = replace(new, sources=tuple(kept.items()), functions=functions_in(submission, wanted))
    if terms.feedback:
        documents[STAFF_REPORT.format(new.stem)] = marked.report
    for name in new.documents.keys() - documents.keys():
        outputs.remove(name)  # It is about marks that the student no longer has.
    for name, data in documents.items():
        outputs.write(name, data)
    digests = {name: outputs.digests[name] for name in documents}
    return replace(new, result=result, documents=digests, page="", language=language())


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
