"""The worksheets that come back: whose each is, its marks, and the gradebook."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path

from grader.classroom.adjusting import some
from grader.classroom.migration import migrate
from grader.classroom.outputs import Outputs, open_outputs
from grader.classroom.recency import is_older
from grader.classroom.records import Record, digest, load_records, save_record
from grader.classroom.register import claim_folder
from grader.classroom.results import (
    Arrival,
    ExerciseMarks,
    Marks,
    Result,
    Scheme,
    Status,
    gradebook_rows,
)
from grader.errors import Refusal, at
from grader.files.tables import csv_bytes, number, xlsx_bytes
from grader.messages import Message, say, titled, worded
from grader.pool import on_all_cores
from grader.rendering.traces.layout import clauses
from grader.terminal import lines, on_screen, table
from grader.worksheets.key import FILE, Key, Worksheet, read_key
from grader.worksheets.marks import TableMarks, mark_worksheet
from grader.worksheets.papers import Paper, read_papers
from grader.worksheets.reading import stamp


def mark_returns(
    place: Path, key_place: Path, out: Path | None, takes_older: bool = False
) -> tuple[str, bool]:
    """What to print, and whether all is well: full marks for one file, none flagged for many."""
    key = read_key(key_place)
    is_class = os.path.isdir(place) or place.suffix.lower() == ".zip"
    with at(str(place)):
        if not (papers := read_papers(key, place, is_class)):
            raise Refusal("returns:no-files")
        if not is_class and out is None:
            return _mark_one(key, papers[0])
    owned: dict[Worksheet | None, list[Paper]] = defaultdict(list)
    for paper in papers:
        owned[paper.sender or _by_code(key, paper)].append(paper)
    scheme = _scheme(key)
    sent = [(index, owned[worksheet]) for index, worksheet in enumerate(key.worksheets)]
    marked = on_all_cores(partial(_result, key, scheme), sent)
    results = [result for result, _ in marked]
    work = [_work(papers) for _, papers in sent]
    ending = [say("returns:add-out")]
    if out is not None:
        with open_outputs(out, "verify") as outputs:
            migrate(outputs)
            claim_folder(outputs, scheme)
            results, older = _with_earlier(outputs, key, marked, work, takes_older)
            rows = gradebook_rows(scheme, results)
            outputs.write("gradebook.csv", csv_bytes(rows))
            outputs.write("gradebook.xlsx", xlsx_bytes(rows))
            outputs.finish()
        ending = [say("returns:set-aside", name=name) for name in outputs.set_aside]
        if older:
            ending.append(say("batch:older-work", students=some(older)))
        ending.append(say("returns:written", folder=out))
    strays = [
        say("returns:not-marked", name=p.name, cause=p.trouble or Message("returns:no-sheet"))
        for p in owned[None]
    ]
    with on_screen():
        text = f"{_overview(scheme, results)}\n\n{lines([*strays, *ending])}\n"
    return text, not strays and all(result.status is not Status.FLAGGED for result in results)


def _scheme(key: Key) -> Scheme:
    """Generated graphs all take the same passes. Of an instructor's own, the longest counts."""
    problems = {worksheet.version: worksheet.problem for worksheet in key.worksheets}.values()
    total = max(sum(len(task.trace(p).search.taken) + 1 for task in key.tasks) for p in problems)
    ids = tuple(task.algorithm.id for task in key.tasks)
    # Keys all have one file name, and a title that others may share. The seed tells them apart.
    version = sha256(ascii((key.seed, ids, total)).encode()).hexdigest()
    return Scheme(key.title, total, ids, f"{FILE} {version[:8]}", version)


def _work(papers: Sequence[Paper]) -> str:
    """By what is written in the sheets, whatever they are called."""
    return digest(sorted({digest(paper.rows or paper.name) for paper in papers}))


def _with_earlier(
    outputs: Outputs,
    key: Key,
    marked: Sequence[tuple[Result, str]],
    work: Sequence[str],
    takes_older: bool,
) -> tuple[list[Result], list[str]]:
    """Stores the new marks. Gives everyone's, and the labels of those whose sheet is an old one."""
    records = {record.stem: record for record in load_records(outputs)}
    older = []
    for worksheet, (result, text), sent in zip(key.worksheets, marked, work, strict=True):
        earlier, is_missing = records.get(worksheet.stem), result.status is Status.MISSING
        if earlier and is_missing:
            continue
        replaced = earlier.all_work if earlier else ()
        record = Record(worksheet.stem, result, "" if is_missing else sent, replaced=replaced)
        if earlier and not takes_older and is_older(record, earlier):
            older.append(result.student.label)
            continue
        if result.feedback:
            outputs.write(result.feedback, text.encode())
            record = replace(record, documents={result.feedback: outputs.digests[result.feedback]})
        elif earlier:
            had = earlier.result.marks.score if earlier.result.marks else earlier.earlier_score
            notes = () if had is None else (say("returns:earlier-score", score=number(had)),)
            result = replace(result, notes=(*result.notes, *notes))
            record = replace(record, result=result, documents=earlier.documents, earlier_score=had)
        save_record(outputs, record)
        records[worksheet.stem] = record
    in_order = [records.pop(worksheet.stem) for worksheet in key.worksheets]
    return [record.result for record in (*in_order, *records.values())], older


def _by_code(key: Key, paper: Paper) -> Worksheet | None:
    code = stamp(paper.rows)[0]
    return next((each for each in key.worksheets if each.code == code), None)


def _marks(key: Key, worksheet: Worksheet, paper: Paper) -> list[TableMarks]:
    if paper.trouble:
        raise Refusal(paper.trouble)
    other = _by_code(key, paper)
    if other is not worksheet and stamp(paper.rows)[0]:
        sender = worksheet.student.label
        if other is None:
            raise Refusal("returns:unknown-sheet", sender=sender)
        raise Refusal("returns:classmates-sheet", sender=sender, owner=other.student.label)
    return mark_worksheet(key, worksheet, paper.rows)


def _mark_one(key: Key, paper: Paper) -> tuple[str, bool]:
    if (worksheet := paper.sender or _by_code(key, paper)) is None:
        raise Refusal(paper.trouble or "returns:no-sheet")
    marks = _marks(key, worksheet, paper)
    return _feedback(key, worksheet, marks), not any(each.marking.errors for each in marks)


def _result(key: Key, scheme: Scheme, sent: tuple[int, Sequence[Paper]]) -> tuple[Result, str]:
    """For the worksheet at an index of the key, and the papers that came back for it."""
    worksheet, papers = key.worksheets[sent[0]], sent[1]
    student = worksheet.student
    if not papers:
        return Result(student, Status.MISSING), ""
    readable = [paper for paper in papers if not paper.trouble] or papers
    paper = readable[0]
    notes = tuple(
        say("returns:not-used", name=p.name, cause=p.trouble) for p in papers if p not in readable
    )
    result = Result(student, Status.FLAGGED, late=paper.is_late, notes=notes)
    result = replace(result, arrival=Arrival(time=paper.time))
    try:
        if any(other.rows != paper.rows for other in readable):
            raise Refusal("returns:several-files", names=tuple(p.name for p in readable))
        with at(paper.name):
            marks = _marks(key, worksheet, paper)
    except Refusal as cause:
        return replace(result, notes=(str(cause), *notes)), ""
    scale = scheme.max_score / sum(each.marking.max_score for each in marks)
    parts = tuple(_exercise_marks(each, scale) for each in marks)
    total = Marks(round(scale * sum(each.marking.score for each in marks), 2), parts)
    scaled = say("filled:scaled", score=number(total.score), most=scheme.max_score)
    link = f"feedback/{worksheet.stem}.txt"
    graded = replace(result, status=Status.GRADED, marks=total, feedback=link)
    return graded, _feedback(key, worksheet, marks) + f"\n{lines([scaled])}\n" * (scale != 1)


def _exercise_marks(marks: TableMarks, scale: float) -> ExerciseMarks:
    named = [(mistake.id, worded(mistake.title)) for mistake in marks.mistakes]
    mistake, title = named[0] if len(named) == 1 else ("", "")
    return ExerciseMarks(
        marks.trace.algorithm.id, round(scale * marks.marking.score, 2), mistake, title, ()
    )


def _feedback(key: Key, worksheet: Worksheet, marks: Sequence[TableMarks]) -> str:
    score = sum(each.marking.score for each in marks)
    most = sum(each.marking.max_score for each in marks)
    label, code = worksheet.student.label, worksheet.code
    total = say("returns:total", label=label, sheet=code, score=score, most=most)
    head = lines([titled(key.title), total])
    return "\n".join([f"{head}\n", *(each.text() for each in marks)])


def _overview(scheme: Scheme, results: Sequence[Result]) -> str:
    rows = [
        [
            result.student.label,
            f"{number(result.marks.score)} / {scheme.max_score}"
            if result.marks
            else worded(result.status.label),
            clauses([*result.mistakes, *filter(None, [result.remarks(scheme)])]),
        ]
        for result in results
    ]
    header = [
        say("returns:student-column"),
        say("returns:score-column"),
        say("returns:notes-column"),
    ]
    return table(header, rows, "lrl")
