"""Sorts a download into one upload per student. A upload is read only when it is opened."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.classroom import gradescope_export
from grader.classroom.layouts import Claim, plain_claim, platform_claims
from grader.classroom.outputs import is_results_folder
from grader.classroom.roster import completed, match_roster
from grader.classroom.student import Student
from grader.classroom.upload import Upload
from grader.errors import Refusal
from grader.files import archives
from grader.files.folders import DiskFolder, Entry, Folder, ZipFolder
from grader.files.tree import File
from grader.submissions.placing import is_named

MAX_WRAPPERS = 4


@dataclass(frozen=True)
class Intake:
    uploads: list[Upload]
    unplaced: list[str]
    """Files that belong to no student."""
    warnings: Sequence[str] = ()


def take_in(download: Path, wanted: Sequence[str]) -> Intake:
    try:
        entries, unplaced = _unwrap(_entries(_root(download)), wanted)
        claims = list(_claims(entries))
    except OSError as error:
        raise Refusal(f"{error.filename or download}: {error.strerror}") from error
    except Refusal as cause:
        raise Refusal(f"{download}: {cause}") from cause
    if _holds_an_exercise(entries, wanted) and not claims:
        raise Refusal(f"{download}: this is one student's work; grade it with `grade run`")
    if not claims:
        raise Refusal(f"{download}: found no folder, zip or platform file for any student")
    claimed = {entry.name for _, entry in claims} | {gradescope_export.METADATA}
    unplaced += [e.path for e in entries if isinstance(e, File) and e.path not in claimed]
    uploads = _uploads(claims)
    return Intake(uploads, sorted(unplaced), _shared_ids(uploads))


def _shared_ids(uploads: Sequence[Upload]) -> list[str]:
    labels: dict[str, list[str]] = {}
    for upload in uploads:
        labels.setdefault(upload.student.id, []).append(upload.student.label)
    return [
        f"{' and '.join(names)} have the same id, and a row each; keep one"
        for number, names in labels.items()
        if number and len(names) > 1
    ]


def _root(download: Path) -> Folder:
    if download.is_dir():
        return DiskFolder(download.name, str(download))
    if not download.is_file():
        raise Refusal("no such folder or zip file")
    return ZipFolder(download.name, archives.members(download))


def _entries(folder: Folder) -> list[Entry]:
    entries: list[Entry] = []
    for entry in sorted(folder.entries(), key=lambda entry: entry.name):
        if isinstance(entry, ZipFolder) and archives.escapes((entry.name,)):
            entries += [replace(file, is_regular=False) for file in entry.members]
        elif not (isinstance(entry, DiskFolder) and is_results_folder(entry.location)):
            entries.append(entry)
    return entries


def _unwrap(entries: list[Entry], wanted: Sequence[str]) -> tuple[list[Entry], list[str]]:
    """Steps into a lone folder or zip for as long as it holds a class rather than one student."""
    best: tuple[list[Entry], list[str]] = (entries, [])
    passed: list[str] = []
    for _ in range(MAX_WRAPPERS):
        holders = [entry for entry in entries if plain_claim(entry)]
        if len(holders) != 1 or platform_claims(entries) or _is_export(entries):
            break
        passed = passed + [entry.name for entry in entries if entry is not holders[0]]
        entries = _inside(holders[0])
        if _holds_an_exercise(entries, wanted):
            break
        students = sum(plain_claim(entry) is not None for entry in entries)
        if students > 1 or platform_claims(entries) or _is_export(entries):
            best = (entries, passed)
    return best


def _inside(entry: Entry) -> list[Entry]:
    if not isinstance(entry, File):
        return _entries(entry)
    try:
        return _entries(ZipFolder(entry.name, archives.members(entry)))
    except Refusal:
        return []  # It is then taken for one student's archive, and reported as such.


def _holds_an_exercise(entries: Sequence[Entry], wanted: Sequence[str]) -> bool:
    return any(is_named(e, name) for e in entries if isinstance(e, File) for name in wanted)


def _is_export(entries: Sequence[Entry]) -> bool:
    return any(entry.name == gradescope_export.METADATA for entry in entries)


def _claims(entries: Sequence[Entry]) -> Iterator[tuple[Claim, Entry]]:
    entries = [e for e in entries if not (isinstance(e, File) and archives.escapes(e.parts))]
    by_platform = platform_claims(entries)
    groups: dict[str, list[Student]] = {}
    for entry in entries:
        if isinstance(entry, File) and entry.is_regular and _is_export([entry]):
            groups = gradescope_export.submitters(entry.read().decode(errors="replace"))
    for entry in entries:
        if group := groups.get(entry.name):
            yield from ((Claim(student), entry) for student in group)
        elif claim := by_platform.get(entry.name) or plain_claim(entry):
            yield claim, entry


def _uploads(claims: Sequence[tuple[Claim, Entry]]) -> list[Upload]:
    sent: dict[Student, list[tuple[Claim, Entry]]] = {}
    for claim, entry in claims:
        sent.setdefault(claim.student, []).append((claim, entry))
    return _distinct([Upload(student, tuple(items)) for student, items in sent.items()])


def with_roster(intake: Intake, roster: Sequence[Student]) -> Intake:
    """Adds what the roster knows of each sender, and an empty upload for those who sent none."""
    entries = match_roster([upload.student for upload in intake.uploads], roster)
    present = set(entries.values())
    uploads = [
        replace(upload, student=completed(upload.student, entries[upload.student]))
        if upload.student in entries
        else upload
        for upload in intake.uploads
    ]
    uploads += [Upload(entry) for entry in roster if entry not in present]
    strangers = [p.student.label for p in intake.uploads if p.student not in entries]
    warnings = [f"{label} matches no single row of the roster" for label in strangers]
    return Intake(_distinct(uploads), intake.unplaced, [*intake.warnings, *warnings])


def _distinct(uploads: list[Upload]) -> list[Upload]:
    """Sorted by label, with namesakes told apart by their numbers."""
    labels = Counter(upload.student.label for upload in uploads)
    for index, upload in enumerate(uploads):
        student = upload.student
        if labels[student.label] > 1 and (number := _number(student)):
            student = replace(student, label=f"{student.label} ({number})")
            uploads[index] = replace(upload, student=student)
    return sorted(uploads, key=lambda upload: upload.student.label)


def _number(student: Student) -> str:
    return student.canvas_id or student.moodle_id or student.id or student.email
