"""One run over a results folder: enrol, grade what is new, adjust, and write everything out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

from grader.classroom.adjusting import adjust, some
from grader.classroom.changes import CHANGES, Change, changes, write_changes
from grader.classroom.course import ClassRun, Terms, grade_class
from grader.classroom.decisions import gather
from grader.classroom.feedback import write_feedback
from grader.classroom.lateness import Deadline
from grader.classroom.ledger import Ledger, edition, open_ledger, standings
from grader.classroom.migration import migrate
from grader.classroom.moodle import Worksheet, group_members, timed
from grader.classroom.outputs import STATE, Outputs, open_outputs
from grader.classroom.publishing import publish
from grader.classroom.records import Record, load_records, save_record
from grader.classroom.register import claim_folder, enrol
from grader.classroom.relisting import changed_ids, relisted
from grader.classroom.results import Result
from grader.classroom.student import Student
from grader.classroom.summary import ClassSummary
from grader.classroom.upload import Upload
from grader.classroom.withholding import released, withhold
from grader.messages import Message

Progress = Callable[[int], AbstractContextManager[Callable[[], object]]]
"""Given the number of students, it gives what to call as each is done."""


@dataclass(frozen=True)
class Batch:
    uploads: Sequence[Upload]
    roster: Sequence[Student]
    terms: Terms
    deadline: Deadline
    adjustments: Path | None
    worksheet: Worksheet | None
    warnings: Sequence[Message | str]
    workers: int


@dataclass(frozen=True)
class Outcome:
    summary: ClassSummary
    news: Sequence[Message]
    """What this run did that the summary does not tell."""
    is_complete: bool


def stored_results(folder: Path) -> list[Result]:
    """Of earlier runs. A folder that holds none is left as it is."""
    if not (folder / STATE).is_dir():
        return []
    with open_outputs(folder, "batch") as outputs:
        migrate(outputs)
        return [record.result for record in released(load_records(outputs))]


def run_batch(batch: Batch, outputs: Outputs, progress: Progress) -> Outcome:
    terms, workers = batch.terms, batch.workers
    migrate(outputs)
    claim_folder(outputs, terms.scheme)
    stored = load_records(outputs)
    old = open_ledger(outputs, terms.scheme, stored)
    kept, earlier = {record.stem: record for record in stored}, released(stored)
    before = [record.result for record in stored]
    listed = relisted([record.result for record in earlier], batch.roster)
    present, absent = enrol(batch.uploads, _holding(earlier, listed))
    worksheet, reused = _worksheet(outputs, batch.worksheet)
    students = [record.result.student for record in (*present, *absent)]
    groups = group_members(worksheet, students) if worksheet else {}
    decisions = gather(outputs, batch.adjustments, [*present, *absent], old, groups)
    uploads = [*batch.uploads, *(Upload(record.result.student) for record in absent)]
    enrolled = list(zip(uploads, [*present, *absent], strict=True))
    with progress(len(enrolled)) as advance:
        run = grade_class(enrolled, kept, terms, outputs, workers, advance)

    scheme = replace(terms.scheme, by_hand=decisions.by_hand)
    records = run.records
    if batch.worksheet:
        records = _holding(records, timed([record.result for record in records], batch.worksheet))
    records, concerns = adjust(records, scheme, batch.deadline, decisions.adjustments)
    records = withhold(records)
    files = terms.assignment.files
    records = write_feedback(records, scheme, files, outputs, terms.feedback, workers)
    for graded, record in zip(run.records, records, strict=True):
        if record != graded:
            save_record(outputs, record)

    concerns = [*changed_ids(before, listed), *concerns]
    if run.passed_over:
        concerns.insert(0, Message("batch:older-work", students=some(run.passed_over)))
    now = edition(scheme, records)
    new = Ledger(now, standings(terms.assignment))
    if batch.worksheet:
        outputs.save("moodle.json", vars(batch.worksheet))
    replace(old, begun=[*old.begun, now]).save(outputs)
    # The screen has room for few, and a download can give hundreds of one kind.
    warnings = [*batch.warnings[:1], *concerns, *decisions.warnings, *reused, *batch.warnings[1:]]
    results = [record.result for record in records]
    summary, to_upload = publish(outputs, scheme, results, warnings, worksheet)
    news = [*_saved(run), *decisions.news]
    if old.last is not None:
        found = changes(old, new, scheme)
        write_changes(outputs, found, old.last)
        news.append(_tally(found))
    outputs.save("published.json", vars(scheme))
    outputs.finish()
    new.save(outputs)
    if to_upload:
        news.append(Message("batch:upload", files=tuple(to_upload)))
    told = {record.stem for record in absent if kept[record.stem].withheld}
    is_withheld = any(record.withheld and record.stem not in told for record in records)
    return Outcome(summary, news, run.is_complete and not is_withheld)


def _holding(records: Sequence[Record], results: Sequence[Result]) -> list[Record]:
    return [replace(record, result=result) for record, result in zip(records, results, strict=True)]


def _worksheet(outputs: Outputs, given: Worksheet | None) -> tuple[Worksheet | None, list[Message]]:
    """Moodle's is remembered, so that its files never lag behind the gradebook."""
    if not given and (earlier := outputs.load("moodle.json")):
        return Worksheet(**earlier), [Message("results:old-worksheet")]
    return given, []


def _saved(run: ClassRun) -> list[Message]:
    graded = sum(bool(record.result.marks) for record in run.records)
    news = [Message("batch:unchanged", number=run.unchanged, graded=graded)] * bool(run.unchanged)
    return news + [Message("batch:kept", count=run.kept)] * bool(run.kept)


def _tally(found: Sequence[Change]) -> Message:
    if not found:
        return Message("changes:none")
    return Message(
        "changes:tally",
        up=sum((change.amount or 0) > 0 for change in found),
        down=sum((change.amount or 0) < 0 for change in found),
        new=sum(change.before is None for change in found),
        gone=sum(change.after is None for change in found),
        file=CHANGES,
    )
