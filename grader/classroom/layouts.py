"""How each course platform names the entries of its download. A platform is one row of LAYOUTS."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from grader.classroom.student import Student
from grader.files.folders import Entry
from grader.files.tree import File
from grader.messages import Message


@dataclass(frozen=True)
class Claim:
    """What the name of one entry says."""

    student: Student
    file_name: str | None = None
    """The name that the student gave the file, if the platform has changed it."""
    attempt: str = ""
    """Sorts by time. Only a student's latest attempt is graded."""
    late: bool = False
    is_receipt: bool = False
    """Written by the platform, not by the student."""
    doubt: Message | None = None
    """Why a person must look before this work is graded."""


Claims = dict[str, Claim]
"""By entry name."""

# Canvas keeps the vowel marks of Hindi or Thai names, which Python's \w does not match.
_CANVAS = re.compile(
    r"([\w\x80-\U0010ffff]*?)_(LATE_|late_)?(\d+)_(?:\d+_(.+)|(text\.html|link\.html))"
)
_CANVAS_ANONYMOUS = re.compile(r"(LATE_)?(anon_[^\W_]+)_(?:\d+_)?(.+)")
_MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_(?:file|onlinetext)(?:_(.*))?")
_BLACKBOARD = re.compile(r"(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")
_BRIGHTSPACE = re.compile(r"(\d+)-\d+ - (.+?) - (\w{3} \d\d?, \d{4}) (\d{3,4}) ([AP]M)(?: - (.+))?")
_NUMBER_AND_NAME = re.compile(r"(\d{5,})[-_ ]([^\W\d_][^-_]*)(?:[-_].*)?")
_ARCHIVE = re.compile(r"(.+?)\.(?:zip|rar|7z|tgz|tar(?:\.\w+)?)", re.IGNORECASE)


def _canvas(entries: Sequence[Entry]) -> Claims:
    claims = {}
    for name in (entry.name for entry in entries if isinstance(entry, File)):
        if match := _CANVAS_ANONYMOUS.fullmatch(name):
            claims[name] = Claim(Student(match[2]), match[3], late=bool(match[1]))
        elif match := _CANVAS.fullmatch(name):
            student = Student(match[1] or match[3], canvas_id=match[3])
            claims[name] = Claim(student, match[4] or match[5], late=bool(match[2]))
    return claims


def _moodle(entries: Sequence[Entry]) -> Claims:
    return {
        match[0]: Claim(Student(match[1], match[1], moodle_id=match[2]), match[3] or None)
        for match in _matches(_MOODLE, entries)
    }


def _blackboard(entries: Sequence[Entry]) -> Claims:
    matches = _matches(_BLACKBOARD, entries)
    # Titles and user names may both hold underscores. The title is the part that all share.
    shared = os.path.commonprefix([match[1] for match in matches])  # noqa: RUF071
    *earlier, title = [index + 1 for index, letter in enumerate(shared) if letter == "_"] or [0]
    return {
        match[0]: Claim(
            Student(
                match[1][title:],
                id=match[1][title:],
                longer_ids=tuple(match[1][start:] for start in earlier),
            ),
            match[3],
            attempt=match[2],
            is_receipt=match[3] is None,
        )
        for match in matches
    }


def _brightspace(entries: Sequence[Entry]) -> Claims:
    claims = {}
    for match in _matches(_BRIGHTSPACE, entries):
        number, name, day, time, half, file_name = match.groups()
        try:
            sent = datetime.strptime(f"{day} {time:0>4} {half}", "%b %d, %Y %I%M %p")
        except ValueError:
            continue
        claims[match[0]] = Claim(Student(f"{name} ({number})", name), file_name, sent.isoformat())
    return claims


def _matches(pattern: re.Pattern[str], entries: Sequence[Entry]) -> list[re.Match[str]]:
    return [match for entry in entries if (match := pattern.fullmatch(entry.name))]


LAYOUTS: tuple[Callable[[Sequence[Entry]], Claims], ...] = (
    _moodle,
    _blackboard,
    _brightspace,
    _canvas,
)


def platform_claims(entries: Sequence[Entry]) -> Claims:
    """By the one layout that explains most names, so that a file name cannot pose as another."""
    return max((layout(entries) for layout in LAYOUTS), key=len)


def plain_claim(entry: Entry) -> Claim | None:
    """A folder or an archive named after its student, as 学习通 does with number and name."""
    label = entry.name
    if isinstance(entry, File):
        if not (archive := _ARCHIVE.fullmatch(entry.name)):
            return None
        label = archive[1]
    if match := _NUMBER_AND_NAME.fullmatch(label):
        return Claim(Student(label, name=match[2], id=match[1]))
    return Claim(Student(label))
