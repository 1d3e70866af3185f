"""Sorts a download into one upload per student. An upload is read only when it is opened."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from grader.classroom import gradescope_export
from grader.classroom.common_names import is_common_name
from grader.classroom.layouts import Claim, named_claim, plain_claim, platform_claims
from grader.classroom.matching import completed, in_doubt, row_finder, sure_matches, words
from grader.classroom.outputs import is_results_folder
from grader.classroom.student import Student
from grader.classroom.upload import Upload
from grader.errors import Refusal, at, cause_of
from grader.files import archives
from grader.files.folders import DiskFolder, Entry, Folder, ZipFolder
from grader.files.tree import File
from grader.messages import Message
from grader.submissions.placing import is_named

MAX_WRAPPERS = 4
_DATE = re.compile(r"(?:20)?\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])")


@dataclass(frozen=True)
class Intake:
    uploads: list[Upload]
    unplaced: list[str]
    """Files that belong to no student."""
    warnings: Sequence[Message] = ()


def take_in(download: Path, wanted: Sequence[str], known: Sequence[Student] = ()) -> Intake:
    """Those who are `known`, from a roster or earlier results, tell a student from a class."""
    try:
        with at(download):
            level = _unwrap(open_download(download), wanted, known)
            entries = level.entries
            if not (claims := list(_claims(entries, plain_claim))):
                is_one = _holds_an_exercise(entries, wanted)
                raise Refusal("intake:one-student" if is_one else "intake:no-students")
    except OSError as error:
        place = error.filename or download
        raise Refusal("general:at", place=place, cause=cause_of(error)) from error
    claimed = {entry.name for _, entry in claims} | {gradescope_export.METADATA}
    unplaced = [e.path for e in entries if isinstance(e, File) and e.path not in claimed]
    uploads = _flag_shared_ids(_uploads(_without_title_number(claims)))
    if level.inner:
        student = replace(uploads[0].student, inner=level.inner)
        uploads = [replace(uploads[0], student=student)]
    return Intake(uploads, sorted(level.passed + unplaced), level.warnings)


def loose_uploads(entries: Sequence[Entry]) -> list[Upload]:
    """For work that is one file, which may then be named after its student as a folder is."""
    return _uploads(
        list(_claims(entries, lambda e: plain_claim(e) or named_claim(PurePath(e.name).stem)))
    )


def _without_title_number(claims: list[tuple[Claim, Entry]]) -> list[tuple[Claim, Entry]]:
    """A number that all have in front of different names is a date or a course, and no id."""
    students = [claim.student for claim, _ in claims]
    names = {word for student in students for word in words(student.name)[:1]}
    is_shared = len({student.id for student in students}) == 1 and students[0].id
    if is_shared and len(names) > 1:
        return [(replace(c, student=replace(c.student, id="")), entry) for c, entry in claims]
    return claims


def _flag_shared_ids(uploads: list[Upload]) -> list[Upload]:
    labels: dict[str, list[str]] = {}
    for student in (upload.student for upload in uploads if upload.student.id):
        labels.setdefault(student.id, []).append(student.label)
    return [
        upload.doubted(Message("intake:same-id", labels=tuple(sharing)))
        if len(sharing := labels.get(upload.student.id, [])) > 1
        else upload
        for upload in uploads
    ]


def open_download(download: Path) -> list[Entry]:
    if download.is_dir():
        return _entries(DiskFolder(download.name, str(download)))
    if not download.is_file():
        raise Refusal("intake:no-download")
    return _entries(ZipFolder(download.name, archives.members(download)))


def _entries(folder: Folder) -> list[Entry]:
    entries: list[Entry] = []
    for entry in sorted(folder.entries(), key=lambda entry: entry.name):
        if isinstance(entry, ZipFolder) and archives.escapes((entry.name,)):
            entries += [replace(file, is_regular=False) for file in entry.members]
        elif not (isinstance(entry, DiskFolder) and is_results_folder(entry.location)):
            entries.append(entry)
    return entries


@dataclass(frozen=True)
class _Level:
    entries: list[Entry]
    passed: list[str]
    """The files that lay beside the folders above."""
    inner: str = ""
    """The lone student's `inner`."""
    warnings: Sequence[Message] = ()


def _unwrap(entries: list[Entry], wanted: Sequence[str], known: Sequence[Student]) -> _Level:
    """Steps into lone folders and zips, to the level whose entries are named after students."""
    top = level = _Level(entries, [])
    chain: list[tuple[Student, _Level]] = []
    rows_for = row_finder(known)
    owner: set[Student] = set()
    for _ in range(MAX_WRAPPERS):
        holders = _holders(level.entries)
        if len(holders) != 1 or platform_claims(level.entries) or _is_export(level.entries):
            break
        ((student, holder),) = holders
        chain.append((student, level))
        owner = owner or set(filter(_is_a_person, rows_for(student)))
        beside = [entry.name for entry in level.entries if entry is not holder]
        level = _Level(inside(holder), level.passed + beside)
        if _holds_an_exercise(level.entries, wanted):
            break
        if platform_claims(level.entries) or _is_export(level.entries):
            return level
        if len(held := _holders(level.entries)) > 1 and (
            any(rows_for(each) - owner for each, _ in held)
            or _is_class(holder, held, wanted, owner)
        ):
            return level
    return _lone_student(chain, rows_for) if chain else top


def _holders(entries: Sequence[Entry]) -> list[tuple[Student, Entry]]:
    return [(claim.student, entry) for entry in entries if (claim := plain_claim(entry))]


def _is_listed(known: Student) -> bool:
    """Whether more is known of them than a folder's name."""
    return known != known.as_sent or bool(known.login or known.has_platform_number)


def _is_a_person(known: Student) -> bool:
    """A row of the results may be named after a folder that only wrapped a student's."""
    return _is_listed(known) or not (_inner(known) or is_common_name(known.label))


def _inner(known: Student) -> str:
    return known.as_sent.inner if known.as_sent else ""


def _lone_student(
    chain: Sequence[tuple[Student, _Level]], rows_for: Callable[[Student], set[Student]]
) -> _Level:
    """Of folders that each hold only the next, as in late/amy/hw1, the one that is a student's."""
    for student, level in chain:
        if any(map(_is_a_person, rows_for(student))):
            return level
    named = [each for each in chain if not is_common_name(each[0].label)] or chain[:1]
    # Students put dates on their own folders, so a date outranks no name around it.
    # A course's number is shorter than a student's.
    student, level = max(named, key=lambda e: 0 if _DATE.fullmatch(e[0].id) else len(e[0].id))
    other = next((s.label for s, _ in named if s.label not in (student.label, student.name)), "")
    if not other:
        return level
    if other == named[0][0].label:
        warning = Message("intake:inner-name", folder=student.label, outer=other)
        refusal = Refusal("intake:another-outside", folder=student.label, outer=other)
    else:
        warning = Message("intake:outer-name", folder=student.label, inner=other)
        refusal = Refusal("intake:another-inside", folder=student.label, inner=other)
    if any(_inner(row) != other for row in rows_for(student)):
        raise refusal
    return replace(level, inner=other, warnings=[warning])


def _is_class(
    holder: Entry, held: Sequence[tuple[Student, Entry]], wanted: Sequence[str], owner: set[Student]
) -> bool:
    """Folders such as `code` and `report` hold each exercise once, where a class repeats them."""
    if len({student.id for student, _ in held} - {""}) > bool(owner):
        return True
    if any(known.id or _is_listed(known) for known in owner):
        return False
    if owner:  # Their own `old` and `final` repeat an exercise too.
        held = [each for each in held if not is_common_name(each[0].label)]
    seen: set[str] = set()
    for _, entry in held:
        try:
            sent = [entry] if isinstance(entry, File) else entry.files()
            files = list(archives.Unpacking().flatten(sent))
        except (Refusal, OSError):
            continue  # Whoever sent it is flagged for this when their turn comes.
        own = {name for name in wanted if _holds_an_exercise(files, [name])}
        if own & seen:
            return True
        seen |= own
    if seen and not owner:
        raise Refusal("intake:student-or-class", folder=holder.name)
    return not owner


def inside(entry: Entry) -> list[Entry]:
    if not isinstance(entry, File):
        return _entries(entry)
    if not archives.is_zip(entry):
        return []
    try:
        return _entries(ZipFolder(entry.name, archives.members(entry)))
    except Refusal:
        return []  # It is then taken for one student's archive, and reported as such.


def _holds_an_exercise(entries: Sequence[Entry], wanted: Sequence[str]) -> bool:
    return any(is_named(e, name) for e in entries if isinstance(e, File) for name in wanted)


def _is_export(entries: Sequence[Entry]) -> bool:
    return any(entry.name == gradescope_export.METADATA for entry in entries)


def _claims(
    entries: Sequence[Entry], by_name: Callable[[Entry], Claim | None]
) -> Iterator[tuple[Claim, Entry]]:
    entries = [e for e in entries if not (isinstance(e, File) and archives.escapes(e.parts))]
    by_platform = platform_claims(entries)
    groups: dict[str, list[Claim]] = {}
    for entry in entries:
        if isinstance(entry, File) and entry.is_regular and _is_export([entry]):
            # Always UTF-8: students' output is in it, and must not sway a guess.
            groups = gradescope_export.submitters(entry.read().decode(errors="replace"))
    for entry in entries:
        if group := groups.get(entry.name):
            yield from ((claim, entry) for claim in group)
        elif claim := by_platform.get(entry.name) or by_name(entry):
            yield claim, entry


def _uploads(claims: Sequence[tuple[Claim, Entry]]) -> list[Upload]:
    sent: dict[Student, list[tuple[Claim, Entry]]] = {}
    for claim, entry in claims:
        sent.setdefault(claim.student, []).append((claim, entry))
    return _distinct([Upload(student, tuple(items)) for student, items in sent.items()])


def with_roster(intake: Intake, roster: Sequence[Student]) -> Intake:
    """Adds what the roster knows of each sender, and an empty upload for those who sent none."""
    rows_for = row_finder(roster)
    fits = {upload.student: rows_for(upload.student) for upload in intake.uploads}
    matches = sure_matches(fits)
    uploads, warnings = [], list(intake.warnings)
    for upload in intake.uploads:
        sender = upload.student
        if sender in matches:
            uploads.append(replace(upload, student=completed(sender, matches[sender])))
            continue
        warnings.append(Message("roster:unmatched", label=sender.label))
        if fits[sender] and not sender.has_platform_number:
            upload = unmatched(upload, fits)
        uploads.append(upload)
    present = {row for rows in fits.values() if len(rows) == 1 for row in rows}
    uploads += [Upload(row) for row in roster if row not in present]
    return Intake(_distinct(uploads), intake.unplaced, warnings)


def unmatched(upload: Upload, fits: dict[Student, set[Student]]) -> Upload:
    """It fits several rows, or a row that another upload fits too."""
    if len(rows := fits[upload.student]) > 1:
        return replace(upload, student=in_doubt(upload.student, rows))
    labels = tuple(other.label for other in fits if fits[other] == rows)
    return upload.doubted(Message("roster:several-senders", labels=labels))


def _distinct(uploads: list[Upload]) -> list[Upload]:
    """Sorted by label, with namesakes told apart by their numbers."""
    labels = Counter(upload.student.label for upload in uploads)
    for index, upload in enumerate(uploads):
        student = upload.student
        if labels[student.label] > 1 and student.number:
            student = replace(student, label=f"{student.label} ({student.number})")
            uploads[index] = replace(upload, student=student)
    return sorted(uploads, key=lambda upload: upload.student.label)
