"""Fills in Moodle's grading worksheet. Moodle takes back only the headers that it wrote."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.classroom.intake import Intake
from grader.classroom.results import Result, Scheme
from grader.classroom.roster import match_roster, squashed, words
from grader.classroom.student import Student
from grader.errors import Refusal, at
from grader.files.sheets import read_rows
from grader.files.tables import defused, number, verbatim_csv_bytes

_GRADE = {"grade", "成绩", "评分", "成績", "bewertung", "note", "nota", "calificación", "cijfer"}
_GROUP = {"group", "小组", "群組", "gruppe", "groupe", "grupo", "groep"}
_PARTICIPANT = re.compile(r"\D+(\d+)")
_MAXIMUM = re.compile(r"\d{1,5}(?:[.,]\d{1,2}|[.,]0{4,5})?")


@dataclass(frozen=True)
class Worksheet:
    header: list[str]
    rows: list[list[str]]
    grade: int
    """The column of grades. The identifier is in the first, and the maximum follows the grade."""


def read_worksheet(path: Path) -> Worksheet:
    rows = read_rows(path)
    with at(path):
        return _worksheet(rows)


def _worksheet(table: Sequence[list[str]]) -> Worksheet:
    top = next((n for n, row in enumerate(table) if _column(row[:-1], _GRADE)), None)
    if top is None:
        raise Refusal(
            "found no Grade column with the maximum after it; download the grading worksheet "
            "from Moodle, with your language set to English if need be"
        )
    header = table[top]
    grade = _column(header, _GRADE)
    rows = []
    for line, cells in enumerate(table[top + 1 :], top + 2):
        if not any(cells):
            continue
        row = cells + [""] * (len(header) - len(cells))
        if not _PARTICIPANT.fullmatch(row[0]):
            raise Refusal(f"row {line}: {row[0]!r} is not an identifier like 'Participant 12'")
        if not _MAXIMUM.fullmatch(row[grade + 1]):
            raise Refusal(
                f"row {line}: {row[grade + 1]!r} is not a maximum grade; "
                "the assignment must be graded in points"
            )
        rows.append(row)
    return Worksheet(header, rows, grade)


def _column(header: Sequence[str], names: set[str]) -> int:
    """0, which is always the identifier's column, if there is none of these."""
    return next((x for x, cell in enumerate(header) if cell.casefold() in names), 0)


def with_emails(intake: Intake, sheet: Worksheet) -> Intake:
    """Moodle's folders have only names. With the worksheet's emails a roster can part namesakes."""
    senders = {p.student.moodle_id: p.student for p in intake.uploads if p.student.moodle_id}
    people = (row[: sheet.grade] for row in sheet.rows)
    emails = {_by_number(cells, senders): _person(cells).email for cells in people}
    uploads = [
        replace(upload, student=replace(upload.student, email=emails[upload.student]))
        if upload.student in emails
        else upload
        for upload in intake.uploads
    ]
    return replace(intake, uploads=uploads)


def fill(sheet: Worksheet, scheme: Scheme, results: Sequence[Result]) -> tuple[bytes, list[str]]:
    """The worksheet with grades scaled to Moodle's maximum, and who was graded but has no row."""
    scores = {result.student: result.marks.score for result in results if result.marks}
    owners = _owners(sheet, [result.student for result in results])
    filled = [sheet.header]
    for row, owner in zip(sheet.rows, owners, strict=True):
        # Moodle reads the last column, its comments, and the "-" of an empty date back as they are.
        cells = [cell if cell == "-" else defused(cell) for cell in row[:-1]] + row[-1:]
        if owner in scores:
            maximum = float(row[sheet.grade + 1].replace(",", "."))
            cells[sheet.grade] = number(round(scores[owner] / scheme.max_score * maximum, 2))
        filled.append(cells)
    placed = set(owners)
    return verbatim_csv_bytes(filled), [s.label for s in scores if s not in placed]


def _owners(sheet: Worksheet, students: Sequence[Student]) -> list[Student | None]:
    by_number = {student.moodle_id: student for student in students if student.moodle_id}
    groups = {tuple(words(student.name)): student for student in by_number.values()}
    group = _column(sheet.header, _GROUP)
    people = [_person(row[: sheet.grade]) for row in sheet.rows]
    others = match_roster([student for student in students if not student.moodle_id], people)
    by_person = {person: student for student, person in others.items()}
    return [
        _by_number(row[: sheet.grade], by_number)
        or (groups.get(tuple(words(row[group]))) if group and row[group] else None)
        or by_person.get(person)
        for row, person in zip(sheet.rows, people, strict=True)
    ]


def _person(cells: Sequence[str]) -> Student:
    email = next((cell for cell in cells if "@" in cell), "")
    return Student(cells[0], name="".join(cells[1:2]), email=email)


def _by_number(cells: Sequence[str], students: Mapping[str, Student]) -> Student | None:
    """The name must agree too: the number may be a group's, or from another assignment."""
    student = students.get(re.sub(r"\D", "", cells[0]))
    if student is None:
        return None
    # Squashed, since Moodle drops punctuation from the names of folders.
    known = squashed(student.label + student.name)
    names = [words(re.sub(r"\d", "", cells[0])), *map(words, cells[1:2])]
    agrees = any(name and all(word in known for word in name) for name in names)
    return student if agrees else None
