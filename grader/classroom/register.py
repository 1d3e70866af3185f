"""Joins a download to what the results folder holds: the same assignment, and who is who."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

from grader.classroom.common_names import personal_part
from grader.classroom.matching import filled, match_roster, upload_ids
from grader.classroom.outputs import Outputs
from grader.classroom.records import Record
from grader.classroom.results import Result, Scheme, Status
from grader.classroom.stems import file_stems
from grader.classroom.student import Student
from grader.classroom.upload import Upload
from grader.errors import Refusal

_NUMBERS = ("canvas_id", "moodle_id", "id", "email")


def claim_folder(outputs: Outputs, scheme: Scheme) -> None:
    """An assignment may be edited or moved between runs, but another one is refused."""
    if earlier := outputs.load("scheme.json"):
        if earlier["source"]:
            is_same = earlier["source"] == scheme.source or earlier["version"] == scheme.version
        else:  # The first release did not note the file.
            is_same = tuple(earlier["exercises"]) == scheme.exercises
        if not is_same or earlier["title"] not in (scheme.title, ""):
            raise Refusal(
                "results:other-assignment",
                folder=str(outputs.folder),
                title=earlier["title"],
                source=earlier["source"] or tuple(earlier["exercises"]),
            )
    outputs.save("scheme.json", vars(scheme))


def enrol(
    uploads: Sequence[Upload], records: Sequence[Record]
) -> tuple[list[Record], list[Record]]:
    """A record for each upload, new if need be, and the records of those who have no upload."""
    paired = _paired(uploads, records)
    used = {record.stem for record in paired.values()}
    absent = [record for record in records if record.stem not in used]
    labels = {record.result.student.label for record in absent}
    stems = {record.stem.casefold() for record in records}
    enrolled = []
    wanted = file_stems([upload.student.label for upload in uploads])
    for index, (upload, stem) in enumerate(zip(uploads, wanted, strict=True)):
        student = upload.student
        if upload.items:
            student = replace(student, as_sent=student.as_sent or student)
        if record := paired.get(index):
            known = record.result.student
            is_typed = upload.items and not (upload.arrival.platform or upload.student.as_sent)
            if is_typed and personal_part(known.name):  # It may be an earlier roster's.
                student = replace(student, name=known.name)
            student = filled(student, known) if upload.items else filled(known, student)
            if known.doubt and not upload.student.as_sent:  # No roster has settled it.
                student = known
        else:
            stem = _unused(stem, lambda name: name.casefold() in stems)
            stems.add(stem.casefold())
            record = Record(stem, Result(student, Status.MISSING))
        student = replace(student, label=_unused(student.label, labels.__contains__))
        labels.add(student.label)
        enrolled.append(replace(record, result=replace(record.result, student=student)))
    return enrolled, absent


def _paired(uploads: Sequence[Upload], records: Sequence[Record]) -> dict[int, Record]:
    """By each upload's index. The surest sign is tried first, and must point to one record."""
    paired: dict[int, Record] = {}
    free = {record.result.student: record for record in records}
    for sign in ("longest_login", "canvas_id", "moodle_id", "label", "id", "email", "login"):
        bearers: dict[str, list[Student]] = {}
        for known in free:
            bearers.setdefault(getattr(known, sign), []).append(known)
        for index, upload in enumerate(uploads):
            if index not in paired and (value := getattr(upload.student, sign)):
                fits = [
                    s for s in bearers.get(value, ()) if s in free and _agree(s, upload.student)
                ]
                if len(fits) == 1:
                    paired[index] = free.pop(fits[0])
    # A roster's row for someone who sent nothing meets their work, whichever came first.
    left = [(index, upload) for index, upload in enumerate(uploads) if index not in paired]
    senders = {
        upload.student: index for index, upload in left if upload.items and not upload.student.doubt
    }
    listed = {upload.student: index for index, upload in left if not upload.items}
    awaited = [s for s, record in free.items() if record.result.status is Status.MISSING]
    # That a namesake has a grade already does not show whose the new work is.
    graded = [s for s, record in free.items() if record.result.marks and s.id and s.name]
    for sender, known in match_roster([*senders], awaited + graded).items():
        if known in awaited:
            paired[senders[sender]] = free.pop(known)
    for known, entry in match_roster([s for s in free if not s.doubt], [*listed]).items():
        paired.setdefault(listed[entry], free[known])
    bearer = {key: record for known, record in free.items() for key in upload_ids(known)}
    for entry, index in listed.items():  # One who has two rows is not missing.
        for key in () if index in paired else sorted(upload_ids(entry) & bearer.keys()):
            if _agree(entry, bearer[key].result.student) and bearer[key] not in paired.values():
                paired.setdefault(index, bearer[key])
    return paired


def _agree(one: Student, other: Student) -> bool:
    """Whether the first number that both have is the same. Namesakes differ in it."""
    if one.id in _logins(other) or other.id in _logins(one):
        one = replace(one, id=other.id)  # A login stood in for the school's number.
    pairs = ((getattr(one, number), getattr(other, number)) for number in _NUMBERS)
    return next((mine == theirs for mine, theirs in pairs if mine and theirs), True)


def _logins(student: Student) -> tuple[str, ...]:
    return student.login or student.label, *student.longer_ids


def _unused(name: str, is_taken: Callable[[str], bool]) -> str:
    numbered = (f"{name}~{number}" for number in count(2))
    return next(n for n in numbered if not is_taken(n)) if is_taken(name) else name
