"""How each course platform names the entries of its download. A platform is one row of LAYOUTS."""

from __future__ import annotations

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from grader.classroom.canvas_names import read_names
from grader.classroom.stamps import read_stamps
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
    time: datetime | None = None
    """When it was sent, if that is certain. With no zone, it is the platform's local time."""
    doubt: Message | None = None
    """Why a person must look before this work is graded."""
    platform: str = ""
    address: str = ""
    """The name, or its start, under which the platform takes feedback back."""
    group: str = ""
    """Shared by the students who sent this entry together."""
    exported: datetime | None = None
    """The latest time anywhere in a Gradescope export, which was made no earlier."""


Claims = dict[str, Claim]
"""By entry name."""


def latest_files(items: Sequence[tuple[Claim, Entry]]) -> Iterator[File]:
    """The files of one student's last attempt, under the names that the student gave them."""
    latest = max((claim.attempt for claim, _ in items), default="")
    for claim, entry in items:
        if claim.attempt != latest or claim.is_receipt:
            continue
        if isinstance(entry, File):
            yield replace(entry, parts=(claim.file_name or entry.name,))
        else:
            yield from entry.files()


_CANVAS_ANONYMOUS = re.compile(r"(LATE_)?(anon_[^\W_]+)_(\d+_)?(.+)")
_MOODLE = re.compile(r"(.+?)(?:_(\d+))?_assignsubmission_(?:file|onlinetext)(?:_(.*))?")
_BLACKBOARD = re.compile(r"(.+?_.+?)_([^\d_]+)_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")
_ATTEMPT = {"attempt", "尝试"}
_BRIGHTSPACE = re.compile(r"(\d+)-\d+ - (.+)")
_STAMP = re.compile(r"(?=.*(?<!\d)20\d\d(?!\d))\D*(?:\d+\D+){2,}\d+\D*")
# A Latin letter straight after the digits may be part of the id.
_NUMBER_AND_NAME = re.compile(r"(\d{5,})(?:[-_ +]|(?![A-Za-z]))([^\W\d_][^-_+]*)(?:[-_+].*)?")
_ARCHIVE = re.compile(r"(.+?)\.(?:zip|rar|7z|tgz|tar(?:\.\w+)?)", re.IGNORECASE)


def _canvas(entries: Sequence[Entry]) -> Claims:
    """Staff may have unpacked an archive into a folder of its name.

    A folder of one's own can have such a name too, so it takes a late mark or a file of Canvas's.
    """
    files = [entry for entry in entries if isinstance(entry, File)]
    claims = _canvas_claims(files)
    if len(files) == len(entries):
        return claims
    with_folders = _canvas_claims(entries)
    is_sure = claims or any(claim.late for claim in with_folders.values())
    return (with_folders or claims) if is_sure else {}


def _canvas_claims(entries: Sequence[Entry]) -> Claims:
    claims = {
        match[0]: Claim(
            Student(match[2]), match[4], late=bool(match[1]), address=match[0] if match[3] else ""
        )
        for match in _matches(_CANVAS_ANONYMOUS, entries)
    }
    found = read_names([entry.name for entry in entries if entry.name not in claims])
    best = [readings[0] for readings in found.values()]
    # Such as lab_1_5_amy.zip and lab_1_6_ben.zip: a title and numbers, and then the student.
    are_whole = all(plain_claim(entry) for entry in entries if entry.name in found)
    may_be_titled = len({each.name for each in best}) == 1 and are_whole
    if may_be_titled and len({each.attachment for each in best}) < len(best):
        return claims  # Canvas never gives two files one id.
    sent = Counter(each.user for each in best)
    names = Counter(user for user, _ in {(each.user, each.name) for each in best})
    for entry, (reading, *others) in found.items():
        user = str(reading.user)
        unsure = others or names[reading.user] > 1 or (may_be_titled and sent[reading.user] > 1)
        doubt = Message("intake:unclear-canvas-name", entry=entry) if unsure else None
        student = Student(entry) if unsure else Student(reading.name or user, canvas_id=user)
        address = "" if unsure else reading.address
        claims[entry] = Claim(
            student, reading.file_name, late=reading.late, doubt=doubt, address=address
        )
    return claims


def _moodle(entries: Sequence[Entry]) -> Claims:
    return {
        match[0]: Claim(
            Student(match[1], match[1], moodle_id=match[2] or ""),
            match[3] or None,
            address=f"{match[0].removesuffix(match[3] or '')}/" if match[2] else "",
        )
        for match in _matches(_MOODLE, entries)
    }


def _blackboard(entries: Sequence[Entry]) -> Claims:
    matches = _matches(_BLACKBOARD, entries)
    # The word for "attempt" is translated. It is the one that receipts have, or that all share.
    words = {match[2] for match in matches}
    if len(words) > 1:
        words = _ATTEMPT | {match[2] for match in matches if match[4] is None}
    matches = [match for match in matches if match[2] in words]
    # Titles and user names may both hold underscores. The title is the part that all share.
    shared = os.path.commonprefix([match[1] for match in matches])  # noqa: RUF071
    *earlier, title = [index + 1 for index, letter in enumerate(shared) if letter == "_"] or [0]
    return {
        match[0]: Claim(
            Student(
                match[1][title:],
                id=match[1][title:],
                login=match[1][title:],
                longer_ids=tuple(match[1][start:] for start in earlier),
            ),
            match[4],
            attempt=match[3],
            is_receipt=match[4] is None,
            time=_blackboard_time(match[3]),
        )
        for match in matches
    }


def _blackboard_time(stamp: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.strptime(stamp, "%Y-%m-%d-%H-%M-%S")
    return None


def _brightspace(entries: Sequence[Entry]) -> Claims:
    students: dict[str, Student] = {}
    sent: dict[Student, list[tuple[str, str, str]]] = defaultdict(list)
    for match in _matches(_BRIGHTSPACE, entries):
        parts = match[2].split(" - ")
        if at := next((n for n, part in enumerate(parts) if n and _STAMP.fullmatch(part)), 0):
            name = " - ".join(parts[:at])
            student = students.setdefault(match[1], Student(f"{name} ({match[1]})", name))
            sent[student].append((match[0], parts[at], " - ".join(parts[at + 1 :])))
    calendars = read_stamps(stamp for items in sent.values() for _, stamp, _ in items)
    claims = {}
    for student, items in sent.items():
        doubt = _unordered({stamp for _, stamp, _ in items}, calendars)
        for entry, stamp, file_name in items:
            times = [calendar[stamp] for calendar in calendars if stamp in calendar]
            attempt = times[0].isoformat() if times else stamp
            time = times[0] if len(set(times)) == 1 else None
            address = entry.removesuffix(file_name) if file_name else f"{entry}/"
            claims[entry] = Claim(
                student, file_name or None, attempt, time=time, doubt=doubt, address=address
            )
    return claims


def _unordered(stamps: set[str], calendars: Sequence[dict[str, datetime]]) -> Message | None:
    """A doubt, unless the same attempt is the latest however the dates are read."""
    latest = {max(stamps, key=each.__getitem__) for each in calendars if stamps <= each.keys()}
    if len(stamps) == 1 or len(latest) == 1:
        return None
    return Message("intake:unordered-attempts", stamps=tuple(sorted(stamps)))


def _matches(pattern: re.Pattern[str], entries: Sequence[Entry]) -> list[re.Match[str]]:
    return [match for entry in entries if (match := pattern.fullmatch(entry.name))]


LAYOUTS: dict[str, Callable[[Sequence[Entry]], Claims]] = {
    "moodle": _moodle,
    "blackboard": _blackboard,
    "brightspace": _brightspace,
    "canvas": _canvas,
}


def platform_claims(entries: Sequence[Entry]) -> Claims:
    """By the one layout that explains most names, so that a file name cannot pose as another."""
    found = {platform: layout(entries) for platform, layout in LAYOUTS.items()}
    best = max(found, key=lambda platform: len(found[platform]))
    return {name: replace(claim, platform=best) for name, claim in found[best].items()}


def plain_claim(entry: Entry) -> Claim | None:
    """A folder or an archive named after its student, as 学习通 does with number and name."""
    if not isinstance(entry, File):
        return named_claim(entry.name)
    archive = _ARCHIVE.fullmatch(entry.name)
    return named_claim(archive[1]) if archive else None


def named_claim(label: str) -> Claim:
    if match := _NUMBER_AND_NAME.fullmatch(label):
        return Claim(Student(label, name=match[2], id=match[1]))
    return Claim(Student(label))
