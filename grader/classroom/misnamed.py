"""Rows that stand only for a folder whose name staff have since corrected."""

from __future__ import annotations

from collections.abc import Sequence

from grader.classroom.layouts import named_claim
from grader.classroom.matching import row_finder
from grader.classroom.records import Record, digest, work_digest
from grader.classroom.student import Student
from grader.classroom.upload import Upload
from grader.errors import Refusal
from grader.submissions.model import Wanted


def misnamed(
    stored: Sequence[Record], uploads: Sequence[Upload], roster: Sequence[Student], wanted: Wanted
) -> list[Record]:
    """The download has their work under another name, or settles which folder is the student's."""
    sent = {upload.student: upload for upload in uploads if upload.items}
    senders_for, rows_for = row_finder([*sent]), row_finder(roster)
    labels = {sender.label for sender in sent}

    def is_misnamed(record: Record) -> bool:
        result, student = record.result, record.result.student
        if result.arrival.platform or record.earlier_score is not None:
            return False
        own = student.as_sent or student
        if result.flagged_for == "roster:several-senders":  # It comes back if the doubt does.
            return bool(senders_for(own))
        is_unlisted = roster and result.score and not (student.section or rows_for(student))
        is_astray = record.withheld or is_unlisted or result.flagged_for.startswith("intake:")
        if not is_astray or own.label in labels:
            return False
        namesakes = senders_for(
            Student(own.name or named_claim(own.label).student.name or own.label)
        )
        return any(record.work in _digests(sent[sender], wanted) for sender in namesakes)

    return [record for record in stored if is_misnamed(record)]


def _digests(upload: Upload, wanted: Wanted) -> set[str]:
    """What a record may have for this work, flagged or graded."""
    try:
        return {digest(upload.listing()), work_digest(upload.open(wanted).submission.files)}
    except Refusal:
        return {digest(upload.listing())}
