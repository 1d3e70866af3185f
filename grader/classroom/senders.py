"""Checks who sent each upload against the students that the results folder already holds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from grader.classroom.canvas_names import read_names
from grader.classroom.intake import Intake
from grader.classroom.layouts import named_claim
from grader.classroom.logins import Logins
from grader.classroom.matching import names_fit
from grader.classroom.results import Result, Status
from grader.classroom.student import Student
from grader.classroom.upload import Upload
from grader.messages import Message


def with_stored(intake: Intake, stored: Sequence[Result], roster: Sequence[Student]) -> Intake:
    uploads = [
        upload if upload.arrival.platform else _named_by_hand(upload, stored)
        for upload in intake.uploads
    ]
    if senders := [upload.student for upload in uploads if _is_blackboards(upload)]:
        logins = Logins(senders, stored, roster)
        uploads = [logins.settled(each) if _is_blackboards(each) else each for each in uploads]
    return replace(intake, uploads=uploads)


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
    if not sender.id or any(r.marks and r.student.label == sender.label for r in stored):
        return upload
    bearers = [result for result in stored if result.student.id == sender.id]
    others = [result for result in bearers if not _may_be(sender, result.student)]
    owner = next((result for result in others if result.marks), None)
    if not owner and others and len(others) == len(bearers):
        # What follows an id need not be a name. It leaves a doubt only if it is someone's.
        is_name = any(r.student.name and names_fit(sender, r.student) for r in stored)
        owner = others[0] if is_name or others[0].status is not Status.MISSING else None
    if not owner:
        return upload
    doubt = Message("intake:anothers-id", id=sender.id, owner=owner.student.label)
    # Without the id, its row is matched to no one and no score of it is uploaded as the owner's.
    return replace(upload.doubted(doubt), student=Student(sender.label))


def _may_be(sender: Student, known: Student) -> bool:
    """By the roster's name for them, or by the one that they typed before."""
    typed = named_claim(known.label).student
    return names_fit(sender, known) or bool(typed.name and names_fit(sender, typed))
