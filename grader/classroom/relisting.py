"""A new roster corrects what an earlier one said of the students in the results."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from grader.classroom.matching import (
    completed,
    filled,
    in_doubt,
    names_fit,
    row_finder,
    sure_matches,
)
from grader.classroom.results import Result
from grader.classroom.student import Student
from grader.messages import Message


def relisted(results: Sequence[Result], roster: Sequence[Student]) -> list[Result]:
    """Each student is looked up afresh, by what no roster told of them."""
    students = [result.student for result in results]
    rows_for = row_finder(roster)
    fits = {s: {row for row in rows_for(_own(s)) if not _is_namesake(s, row)} for s in students}
    matches = sure_matches({s: fits[s] for s in students if s.as_sent})
    # Two grades that fit one row both get its id, and so are withheld. Namesakes on a platform
    # have their own numbers.
    numbered = Counter(row for s in students if _own(s).has_platform_number for row in fits[s])
    for s in (result.student for result in results if result.marks):
        for row in fits[s] if len(fits[s]) == 1 else ():
            if numbered[row] < 2 and s.id in ("", s.login, row.id):
                matches[s] = row
    sent = set(matches.values())
    matches |= sure_matches(
        {s: fits[s] - sent for s in students if not s.as_sent and len(fits[s]) == 1}
    )
    taken = set(matches.values())
    by_id = {row.id: row for row in roster if row.id}

    def is_contradicted(student: Student) -> bool:
        if not (bearer := by_id.get(student.id)):
            return any(row.id for row in fits[student])
        if bearer in fits[student]:
            return False
        # For one who sent nothing, another name beside their id is a name that was corrected.
        return bearer in taken or bool(student.as_sent and not names_fit(student, bearer))

    def corrected(student: Student) -> Student:
        own = _own(student)
        if row := matches.get(student):
            own = filled(completed(own, row), student)
        elif own.id and len(fits[student]) > 1 and not own.has_platform_number:
            own = in_doubt(own, fits[student])
        elif not (student.id and is_contradicted(student)):
            return student
        return replace(own, label=student.label, as_sent=student.as_sent)

    return [replace(result, student=corrected(result.student)) for result in results]


def changed_ids(before: Sequence[Result], after: Sequence[Result]) -> list[Message]:
    """A grade may have been uploaded under the old one."""
    return [
        Message("roster:changed-id", label=old.student.label, id=old.student.id)
        for old, new in zip(before, after, strict=True)
        if old.score is not None and old.student.id not in ("", old.student.login, new.student.id)
    ]


def _own(student: Student) -> Student:
    return student.as_sent or Student(student.label, student.name)


def _is_namesake(student: Student, row: Student) -> bool:
    """Another id in another section is no correction: each section may have its own roster."""
    pairs = ((student.id, row.id), (student.section, row.section))
    return all(ours and theirs and ours != theirs for ours, theirs in pairs)
