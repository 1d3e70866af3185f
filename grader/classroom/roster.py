"""The class list, and which submission is whose."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from grader.classroom.student import Student
from grader.errors import Refusal, at
from grader.files.sheets import read_rows

# Headers as `squashed` leaves them, the most telling first.
_HEADERS = {
    "id": (
        *("sisuserid", "studentid", "studentnumber", "studentno", "sid", "idnumber"),
        *("orgdefinedid", "学号", "学号工号", "id"),
    ),
    "name": ("name", "fullname", "studentname", "student", "姓名", "学生姓名"),
    "first": ("firstname", "givenname"),
    "last": ("lastname", "surname", "familyname"),
    "email": ("email", "emailaddress", "邮箱", "电子邮件"),
    "login": ("username", "login", "sisloginid", "用户名"),
}


def squashed(text: str) -> str:
    return "".join(words(text))


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())


def read_roster(path: Path) -> list[Student]:
    """Each student's label is their login if the roster has logins, else their name or id."""
    rows = read_rows(path)
    with at(path):
        return _students(rows)


def _students(rows: Sequence[Sequence[str]]) -> list[Student]:
    top = max(range(len(rows[:20])), key=lambda n: len(_columns(rows[n])), default=None)
    if top is None or not (columns := _columns(rows[top])):
        raise Refusal("found no column headed name, id, email or username (or 姓名, 学号)")
    students: dict[Student, int] = {}
    ids: dict[str, int] = {}
    for line, row in enumerate(rows[top + 1 :], top + 2):
        student = _student(
            {key: " ".join(row[x].split()) for key, x in columns.items() if x < len(row)}
        )
        if squashed(student.label) in ("", "pointspossible") or student in students:
            continue
        if student.id and ids.setdefault(student.id, line) != line:
            raise Refusal(f"rows {ids[student.id]} and {line} have the same id, {student.id}")
        students[student] = line
    if not students:
        raise Refusal(f"no students are listed under the header in row {top + 1}")
    return list(students)


def _columns(row: Sequence[str]) -> dict[str, int]:
    cells = [squashed(cell) for cell in row]
    columns = {
        key: next(cells.index(header) for header in headers if header in cells)
        for key, headers in _HEADERS.items()
        if not set(headers).isdisjoint(cells)
    }
    if cells[:2] == ["student", "id"] and "section" in cells:
        # A Canvas gradebook export, where ID is Canvas's own number and not the school's.
        columns["canvas"] = 1
        if columns["id"] == 1:
            del columns["id"]
    return columns


def _student(cells: dict[str, str]) -> Student:
    name = cells.get("name") or f"{cells.get('first', '')} {cells.get('last', '')}".strip()
    number, login = (cells.get(key, "").removeprefix("#") for key in ("id", "login"))
    number = re.sub(r"^(\d+)\.0$", r"\1", number)  # A spreadsheet took the id for a quantity.
    email = cells.get("email", "")
    label = login or name or number or email
    return Student(label, name, number or login, email, cells.get("canvas", ""))


def _numbers(student: Student) -> set[str]:
    login = student.email.partition("@")[0]
    known = (student.id, *student.longer_ids, student.email, login, student.label)
    # A spreadsheet drops the zeros at the front of a number.
    keys = {text.casefold().lstrip("0") for text in known if text and text != student.name}
    return keys | ({f"canvas {student.canvas_id}"} if student.canvas_id else set())


def _names(student: Student) -> set[str]:
    """Platforms put the family name first or last, and Canvas runs the words together."""
    parts = words(student.name or student.label)
    return {"".join(parts[n:] + parts[:n]) for n in range(len(parts))}


def match_roster(senders: Sequence[Student], roster: Sequence[Student]) -> dict[Student, Student]:
    """The roster entry of each sender that has exactly one: by a number if possible, else name."""
    matched = _pairs(senders, roster, _numbers)
    taken = set(matched.values())
    by_name = _pairs(
        [sender for sender in senders if sender not in matched],
        [entry for entry in roster if entry not in taken],
        _names,
    )
    return matched | {s: entry for s, entry in by_name.items() if not _contradict(s, entry)}


def _index(
    roster: Sequence[Student], keys: Callable[[Student], set[str]]
) -> dict[str, set[Student]]:
    index: dict[str, set[Student]] = {}
    for entry in roster:
        for key in keys(entry):
            index.setdefault(key, set()).add(entry)
    return index


def _pairs(
    senders: Sequence[Student], roster: Sequence[Student], keys: Callable[[Student], set[str]]
) -> dict[Student, Student]:
    index = _index(roster, keys)
    fits = {s: {entry for key in keys(s) for entry in index.get(key, ())} for s in senders}
    pairs = {sender: entries.pop() for sender, entries in fits.items() if len(entries) == 1}
    suitors = Counter(pairs.values())
    return {sender: entry for sender, entry in pairs.items() if suitors[entry] == 1}


def finder(roster: Sequence[Student]) -> Callable[[Student], Student | None]:
    """Like `match_roster`, for senders who come one at a time."""
    indexes = [(keys, _index(roster, keys)) for keys in (_numbers, _names)]

    def find(sender: Student) -> Student | None:
        near = {e for keys, index in indexes for key in keys(sender) for e in index.get(key, ())}
        return match_roster([sender], list(near)).get(sender)

    return find


def _contradict(sender: Student, entry: Student) -> bool:
    pairs = ((sender.id, entry.id), (sender.canvas_id, entry.canvas_id))
    return any(ours and theirs and ours != theirs for ours, theirs in pairs)


def completed(sender: Student, entry: Student) -> Student:
    return replace(
        sender,
        name=entry.name or sender.name,
        id=entry.id or sender.id,
        email=entry.email or sender.email,
        canvas_id=sender.canvas_id or entry.canvas_id,
    )
