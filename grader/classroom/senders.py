"""Checks who sent each upload against the students that the results folder already holds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from grader.classroom.canvas_names import read_names
from grader.classroom.common_names import personal_part
from grader.classroom.intake import Intake, unmatched
from grader.classroom.layouts import named_claim
from grader.classroom.logins import Logins
from grader.classroom.matching import names_fit, row_finder, sure_matches
from grader.classroom.results import Result, Status
from grader.classroom.student import Student
from grader.classroom.upload import Upload
from grader.messages import Message


def with_stored(intake: Intake, stored: Sequence[Result], roster: Sequence[Student]) -> Intake:
    warnings = list(intake.warnings)
    uploads = [
        upload if upload.arrival.platform else _named_by_hand(upload, stored)
        for upload in intake.uploads
    ]
    if senders := [upload.student for upload in uploads if _is_blackboards(upload)]:
        logins = Logins(senders, stored, roster)
        uploads = [logins.settled(each) if _is_blackboards(each) else each for each in uploads]
    if not roster:
        uploads = _found_by_name(uploads, stored, warnings)
    return replace(intake, uploads=uploads, warnings=warnings)


def _found_by_name(
    uploads: Sequence[Upload], stored: Sequence[Result], warnings: list[Message]
) -> list[Upload]:
    """The results stand in for the roster, so that emailed work replaces the grade on its id."""
    listed = [result for result in stored if _is_identified(result.student)]
    rows_for = row_finder([result.student for result in listed])
    has_sent = {result.student for result in listed if result.status is not Status.MISSING}
    settled = {result.student.label for result in stored if result.marks or result in listed}
    fits = {upload.student: rows_for(upload.student) for upload in uploads}
    matches = sure_matches(fits)
    on_platform = row_finder([upload.student for upload in uploads if upload.arrival.platform])

    def found(upload: Upload) -> Upload:
        sender = upload.student
        is_bare = sender == Student(sender.label) and not upload.arrival.platform
        if is_bare and (rivals := on_platform(sender)):
            labels = (sender.label, *sorted(rival.label for rival in rivals))
            return upload.doubted(Message("roster:several-senders", labels=labels))
        if not is_bare or sender.label in settled or not fits[sender] & has_sent:
            return upload
        if not (known := matches.get(sender)):
            return unmatched(upload, fits)
        warnings.append(Message("intake:taken-by-name", label=sender.label, owner=known.label))
        return replace(upload, student=known)

    return [found(upload) for upload in uploads]


def _is_identified(known: Student) -> bool:
    return known.has_platform_number or bool(personal_part(known.name) and known.number)


def _is_blackboards(upload: Upload) -> bool:
    return upload.arrival.platform == "blackboard"


def _named_by_hand(upload: Upload, stored: Sequence[Result]) -> Upload:
    """A folder may have the name of a file from Canvas that staff unpacked."""
    label = upload.student.label
    for reading in read_names([label]).get(label, ()):
        for known in (result.student for result in stored):
            if known.canvas_id == str(reading.user) and known.label.startswith(reading.name):
                return replace(upload, student=known)
    return _with_typed_id(upload, stored)


def _with_typed_id(upload: Upload, stored: Sequence[Result]) -> Upload:
    """A slip can make an id a classmate's, whose row and code the upload must not take over."""
    sender = upload.student
    name = personal_part(sender.name)
    is_rerun = any(r.marks and r.student.label == sender.label for r in stored)
    if is_rerun or not (sender.id and name):
        return upload
    bearers = [result for result in stored if result.student.id == sender.id]
    others = [r for r in bearers if r.student.name and not _is_called(r.student, name)]
    owner = next((result for result in others if result.marks), None)
    if not owner and others and len(others) == len(bearers):
        owner = others[0]
    if not owner:
        return upload
    # What follows an id need not be a name.
    is_unclaimed = owner.status is Status.MISSING or not _names(owner.student)
    if is_unclaimed and not any(_is_called(result.student, name) for result in stored):
        return upload
    doubt = Message("intake:anothers-id", id=sender.id, owner=owner.student.label)
    # Without the id, its row is matched to no one and no score of it is uploaded as the owner's.
    return replace(upload.doubted(doubt), student=Student(sender.label))


def _names(known: Student) -> set[str]:
    """The roster's name for them, and the one that they typed before."""
    typed = named_claim(known.label).student.name if known.id else ""
    return {personal_part(known.name), personal_part(typed)} - {""}


def _is_called(known: Student, name: str) -> bool:
    return any(names_fit(Student(name, name), Student(each, each)) for each in _names(known))
