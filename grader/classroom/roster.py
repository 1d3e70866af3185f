"""Reads the class list."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from grader.classroom.matching import squashed
from grader.classroom.student import Student
from grader.errors import Refusal, at
from grader.files.sheets import read_rows

# Headers as `squashed` leaves them, the most telling first.
HEADERS = {
    "id": (
        *("sisuserid", "studentid", "studentnumber", "studentno", "sid", "idnumber"),
        *("orgdefinedid", "学号", "学号工号", "id"),
    ),
    "name": ("name", "fullname", "studentname", "student", "姓名", "学生姓名"),
    "first": ("firstname", "givenname"),
    "last": ("lastname", "surname", "familyname"),
    "email": ("email", "emailaddress", "邮箱", "电子邮件"),
    "login": ("username", "login", "sisloginid", "用户名"),
    "section": ("section", "sections", "sectionname", "class", "班级", "行政班", "教学班", "班級"),
}
_CANVAS_SIGNS = ("sisuserid", "sisloginid", "pointspossible")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)


def read_roster(path: Path) -> list[Student]:
    """Each student's label is their login if the roster has logins, else their name or id."""
    rows = read_rows(path)
    with at(path):
        return _students(rows)


def _students(rows: Sequence[Sequence[str]]) -> list[Student]:
    top = max(range(len(rows[:20])), key=lambda n: len(_columns(rows[n])), default=None)
    if top is None or not (columns := _columns(rows[top])).keys() - {"section"}:
        raise Refusal("roster:no-header")
    if _is_canvas_export(rows[top:]):
        # Its ID is Canvas's own number, and not the school's.
        columns["canvas"] = 1
        if columns["id"] == 1:
            del columns["id"]
    students: list[Student] = []
    seen: set[Student] = set()
    ids: dict[str, int] = {}
    for line, row in enumerate(rows[top + 1 :], top + 2):
        student = _student(
            {key: " ".join(row[x].split()) for key, x in columns.items() if x < len(row)}
        )
        if squashed(student.label) in ("", "pointspossible"):
            continue
        if student in seen and (student.id or student.email or student.canvas_id):
            continue
        for number in filter(_ROUNDED.fullmatch, (student.id, student.label, student.canvas_id)):
            raise Refusal("roster:rounded-id", row=line, id=number)
        if student.id and ids.setdefault(student.id, line) != line:
            raise Refusal("roster:same-id", first=ids[student.id], second=line, id=student.id)
        students.append(student)
        seen.add(student)
    if not students:
        raise Refusal("roster:empty", row=top + 1)
    return list(_numbered(students))


def _numbered(students: Sequence[Student]) -> Iterator[Student]:
    """Namesakes with nothing else to tell them apart are still two students."""
    uses, so_far = Counter(students), Counter[Student]()
    for student in students:
        so_far[student] += 1
        label = f"{student.label} #{so_far[student]}"
        yield replace(student, label=label) if uses[student] > 1 else student


def _columns(row: Sequence[str]) -> dict[str, int]:
    cells = [squashed(cell) for cell in row]
    return {
        key: next(cells.index(header) for header in headers if header in cells)
        for key, headers in HEADERS.items()
        if not set(headers).isdisjoint(cells)
    }


def _is_canvas_export(table: Sequence[Sequence[str]]) -> bool:
    """Anyone may head a list Student, ID and Section, so it takes a sign that is Canvas's alone."""
    header = [squashed(cell) for cell in table[0]]
    signs = {*header, *(squashed(row[0]) for row in table[1:4] if row)}
    return header[:2] == ["student", "id"] and not signs.isdisjoint(_CANVAS_SIGNS)


def _student(cells: dict[str, str]) -> Student:
    name = cells.get("name") or f"{cells.get('first', '')} {cells.get('last', '')}".strip()
    number, login = (cells.get(key, "").removeprefix("#") for key in ("id", "login"))
    number = re.sub(r"^(\d+)\.0$", r"\1", number)  # A spreadsheet took the id for a quantity.
    email = cells.get("email", "")
    canvas, section = cells.get("canvas", ""), cells.get("section", "")
    label = login or name or number or email
    return Student(label, name, number or login, email, canvas, login=login, section=section)
