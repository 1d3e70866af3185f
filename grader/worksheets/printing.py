"""Writes a set of worksheets: what students get in one folder, and the key in another."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from grader.errors import Refusal
from grader.messages import say
from grader.rendering.figures import graph_svg
from grader.rendering.pages import render
from grader.rendering.traces.layout import entry_cell
from grader.worksheets import instructions
from grader.worksheets.key import FILE, Key, Task, Worksheet, key_bytes
from grader.worksheets.spreadsheet import blank_csv, blank_xlsx
from reference.check.frames import frames


@dataclass(frozen=True)
class PrintedTable:
    title: str
    rules: str
    rows: Sequence[Sequence[str]]
    path: str


@dataclass(frozen=True)
class Page:
    worksheet: Worksheet
    drawing: Markup
    tables: Sequence[PrintedTable]


def check_is_free(folder: Path) -> None:
    if os.path.exists(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise Refusal("printing:not-empty", folder=folder)


def write_worksheets(key: Key, folder: Path, as_csv: bool) -> None:
    for name, data in _files(key, as_csv):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def answer_rows(task: Task, worksheet: Worksheet) -> tuple[list[list[str]], str]:
    """The filled-in table from pass 1, and the path."""
    search = task.trace(worksheet.problem).search
    rows = [
        [
            str(frame.number),
            frame.taken or "",
            ", ".join(map(entry_cell, frame.open or ())),
            ", ".join(frame.closed or ()),
        ]
        for frame in frames(search, 1, len(search.taken))
    ]
    return rows, " > ".join(search.goals[0].path())


def _files(key: Key, as_csv: bool) -> Iterator[tuple[str, bytes]]:
    yield FILE, key_bytes(key)
    count = instructions.row_count(key)
    empty = [[str(number), "", "", ""] for number in range(1, count + 1)]
    blanks, answers = [], []
    for worksheet in key.worksheets:
        drawing = Markup(graph_svg(worksheet.problem))
        blanks.append(Page(worksheet, drawing, [_table(task, empty, "") for task in key.tasks]))
        filled = [_table(task, *answer_rows(task, worksheet)) for task in key.tasks]
        answers.append(Page(worksheet, drawing, filled))
        stem = f"students/{worksheet.stem}"
        yield f"{stem}.html", _document(key, blanks[-1:], is_key=False)
        if as_csv:
            yield f"{stem}.csv", blank_csv(key, worksheet, count)
        else:
            yield f"{stem}.xlsx", blank_xlsx(key, worksheet, count)
    yield "print.html", _document(key, blanks, is_key=False)
    yield "key/answers.html", _document(key, answers, is_key=True)


def _table(task: Task, rows: Sequence[Sequence[str]], path: str) -> PrintedTable:
    rules = " ".join(instructions.rules(task))
    return PrintedTable(
        instructions.title(task), rules, [instructions.first_row(task), *rows], path
    )


def _document(key: Key, pages: Sequence[Page], is_key: bool) -> bytes:
    return render(
        "worksheet.html",
        title=key.title,
        pages=pages,
        is_key=is_key,
        header=[say(code) for code in instructions.COLUMNS],
    ).encode()
