"""The worksheets that come back: whose each is, its marks, and the gradebook."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from grader.classroom.layouts import plain_claim, platform_claims
from grader.classroom.outputs import is_results_folder, open_outputs
from grader.classroom.results import ExerciseMarks, Marks, Result, Scheme, Status, gradebook_rows
from grader.classroom.roster import finder
from grader.classroom.student import Student
from grader.errors import Refusal, at
from grader.files import archives, sheets
from grader.files.folders import DiskFolder, Entry, ZipFolder
from grader.files.tables import csv_bytes, xlsx_bytes
from grader.files.tree import File
from grader.rendering.terminal import lines, table
from grader.worksheets.key import Key, Worksheet, read_key
from grader.worksheets.marks import TableMarks, mark_worksheet
from grader.worksheets.reading import fact

SUFFIXES = (".csv", ".tsv", ".xlsx")
MOST_DEPTH = 6

OwnerOf = Callable[[Entry, Student | None], Worksheet | None]


@dataclass(frozen=True)
class Paper:
    name: str
    rows: Sequence[Sequence[str]]
    sender: Worksheet | None
    """That of the student whom the file's name or place points to."""
    trouble: str | None = None
    is_late: bool = False


def mark_returns(place: Path, key_place: Path, out: Path | None) -> tuple[str, bool]:
    """What to print, and whether all is well: full marks for one file, none flagged for many."""
    key = read_key(key_place)
    is_class = os.path.isdir(place) or place.suffix.lower() == ".zip"
    with at(str(place)):
        papers = list(_papers(_by_name(key), _entries(place, is_class)))
        if not papers:
            raise Refusal("found no files here")
        if not is_class and out is None:
            return _mark_one(key, papers[0])
    owned: dict[Worksheet | None, list[Paper]] = defaultdict(list)
    for paper in papers:
        owned[paper.sender or _by_code(key, paper)].append(paper)
    marked = [_result(key, worksheet, owned[worksheet]) for worksheet in key.worksheets]
    results = [result for result, _ in marked]
    first = key.worksheets[0].problem
    total = sum(len(task.trace(first).search.taken) + 1 for task in key.tasks)
    scheme = Scheme(key.title, total, tuple(task.algorithm.id for task in key.tasks))
    if out is not None:
        with open_outputs(out) as outputs:
            for result, text in marked:
                if result.feedback:
                    outputs.write(result.feedback, text.encode())
            rows = gradebook_rows(scheme, results)
            outputs.write("gradebook.csv", csv_bytes(rows))
            outputs.write("gradebook.xlsx", xlsx_bytes(rows))
            outputs.finish()
        ending = [f"Kept your changed file as {name}" for name in outputs.set_aside]
        ending.append(f"The gradebook and each student's feedback are in {out}")
    else:
        ending = ["Add --out DIR for a gradebook and each student's feedback."]
    strays = [f"{p.name}: not marked: {p.trouble or 'it names no sheet'}" for p in owned[None]]
    text = f"{_overview(scheme, results)}\n\n{lines([*strays, *ending])}\n"
    return text, not strays and all(result.status is not Status.FLAGGED for result in results)


def _entries(place: Path, is_class: bool) -> list[Entry]:
    if not is_class:
        data = sheets.read_bytes(place)
        return [File((place.name,), len(data), lambda: data)]
    if os.path.isdir(place):
        return DiskFolder(place.name, str(place)).entries()
    return ZipFolder(place.name, archives.members(place)).entries()


def _papers(
    owner_of: OwnerOf, entries: Sequence[Entry], above: str = "", sender: Worksheet | None = None
) -> Iterator[Paper]:
    """The outermost name that points to a student counts, since a platform chose that one."""
    claims = platform_claims(entries)
    latest: dict[Student, str] = {}
    for each in claims.values():
        latest[each.student] = max(latest.get(each.student, ""), each.attempt)
    for entry in sorted(entries, key=lambda entry: entry.name):
        claim, name = claims.get(entry.name), above + entry.name
        if claim and (claim.is_receipt or claim.attempt != latest[claim.student]):
            continue
        owner = sender or owner_of(entry, claim.student if claim else None)
        is_late = bool(claim and claim.late)
        if isinstance(entry, File) and archives.is_zip(entry):
            yield from (replace(p, is_late=is_late) for p in _zipped(owner_of, entry, name, owner))
        elif isinstance(entry, File):
            # The blank page, and the lock file of a workbook that is open.
            if not entry.name.endswith(".html") and not entry.name.startswith("~$"):
                yield replace(_paper(name, entry, owner), is_late=is_late)
        elif name.count("/") >= MOST_DEPTH:
            yield Paper(name, [], owner, "its folders are nested too deeply")
        elif not (isinstance(entry, DiskFolder) and is_results_folder(entry.location)):
            yield from _papers(owner_of, entry.entries(), f"{name}/", owner)


def _zipped(owner_of: OwnerOf, file: File, name: str, sender: Worksheet | None) -> Iterator[Paper]:
    """A zip among the returns is one student's, and has the limits that a batch gives them."""
    unpacking = archives.Unpacking()
    try:
        files = list(unpacking.flatten([file]))
    except (Refusal, OSError) as cause:
        yield Paper(name, [], sender, str(cause))
        return
    yield from (Paper(name, [], sender, cause) for cause in unpacking.unopened)
    yield from _papers(owner_of, ZipFolder(name, files, depth=1).entries(), f"{name}/", sender)


def _paper(name: str, file: File, sender: Worksheet | None) -> Paper:
    try:
        if not file.is_regular or not file.name.lower().endswith(SUFFIXES):
            raise Refusal("it is not a .xlsx or CSV file")
        if file.size > sheets.MAX_BYTES:
            raise Refusal(f"it is larger than the limit of {sheets.MAX_BYTES // 10**6} MB")
        return Paper(name, sheets.parse_rows(file.read()), sender)
    except (Refusal, OSError) as cause:
        return Paper(name, [], sender, str(cause))


def _by_name(key: Key) -> OwnerOf:
    by_stem = {worksheet.stem: worksheet for worksheet in key.worksheets}
    by_student = {worksheet.student: worksheet for worksheet in key.worksheets}
    find = finder(list(by_student))

    def owner_of(entry: Entry, student: Student | None) -> Worksheet | None:
        stem = PurePath(entry.name).stem if isinstance(entry, File) else entry.name
        stem = stem.removesuffix(".zip")
        if student is None:
            if stem in by_stem:
                return by_stem[stem]
            claim = plain_claim(ZipFolder(stem, ()))
            student = claim.student if claim else Student(stem)
        match = find(student)
        return by_student[match] if match else None

    return owner_of


def _by_code(key: Key, paper: Paper) -> Worksheet | None:
    code = "".join(fact(paper.rows, "sheet")[:1]).upper()
    return next((each for each in key.worksheets if each.code == code), None)


def _marks(key: Key, worksheet: Worksheet, paper: Paper) -> list[TableMarks]:
    if paper.trouble:
        raise Refusal(paper.trouble)
    other = _by_code(key, paper)
    if other is not worksheet and fact(paper.rows, "sheet"):
        whose = f"that of {other.student.label}" if other else "not in this key"
        raise Refusal(f"it comes from {worksheet.student.label}, but the sheet in it is {whose}")
    return mark_worksheet(key, worksheet, paper.rows)


def _mark_one(key: Key, paper: Paper) -> tuple[str, bool]:
    if (worksheet := paper.sender or _by_code(key, paper)) is None:
        raise Refusal(paper.trouble or "it names no sheet of this key")
    marks = _marks(key, worksheet, paper)
    return _feedback(key, worksheet, marks), not any(each.marking.slips for each in marks)


def _result(key: Key, worksheet: Worksheet, papers: Sequence[Paper]) -> tuple[Result, str]:
    student = worksheet.student
    if not papers:
        return Result(student, Status.MISSING), ""
    readable = [paper for paper in papers if not paper.trouble] or papers
    paper = readable[0]
    notes = tuple(f"{p.name}: not used: {p.trouble}" for p in papers if p not in readable)
    result = Result(student, Status.FLAGGED, late=paper.is_late, notes=notes)
    try:
        if any(other.rows != paper.rows for other in readable):
            raise Refusal(f"several files hold this sheet: {', '.join(p.name for p in readable)}")
        with at(paper.name):
            marks = _marks(key, worksheet, paper)
    except Refusal as cause:
        return replace(result, notes=(str(cause), *notes)), ""
    parts = tuple(map(_exercise_marks, marks))
    total = Marks(sum(part.score for part in parts), parts)
    link = f"feedback/{worksheet.stem}.txt"
    graded = replace(result, status=Status.GRADED, marks=total, feedback=link)
    return graded, _feedback(key, worksheet, marks)


def _exercise_marks(marks: TableMarks) -> ExerciseMarks:
    named = [(mistake.id, mistake.title) for mistake in marks.mistakes]
    mistake, title = named[0] if len(named) == 1 else ("", "")
    return ExerciseMarks(marks.trace.algorithm.id, marks.marking.score, mistake, title, ())


def _feedback(key: Key, worksheet: Worksheet, marks: Sequence[TableMarks]) -> str:
    score = sum(each.marking.score for each in marks)
    most = sum(each.marking.max_score for each in marks)
    head = lines(
        [key.title, f"{worksheet.student.label}, sheet {worksheet.code}: {score} / {most}"]
    )
    return "\n".join([f"{head}\n", *(each.text() for each in marks)])


def _overview(scheme: Scheme, results: Sequence[Result]) -> str:
    rows = [
        [
            result.student.label,
            f"{result.marks.score} / {scheme.max_score}" if result.marks else result.status.value,
            "; ".join([*result.mistakes, *result.notes]),
        ]
        for result in results
    ]
    return table(["student", "score", "notes"], rows, "lrl")
