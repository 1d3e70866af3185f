"""Writes a set of worksheets: what students get in one folder, and the key in another."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from grader.errors import Refusal
from grader.messages import say, titled
from grader.pool import on_all_cores
from grader.problems import describe
from grader.rendering.figures.faces import face_of
from grader.rendering.figures.figure import Figure
from grader.rendering.figures.graphs import graph_figure
from grader.rendering.figures.mazes import maze_figure
from grader.rendering.figures.trees import TreeNode, tree_figure
from grader.rendering.pages import render
from grader.worksheets import instructions
from grader.worksheets.answers import SheetTable, answer, blank, row_counts
from grader.worksheets.key import FILE, Key, Task, Worksheet, edge_texts, key_bytes
from grader.worksheets.sides import Part, row_height, sides, top_height
from grader.worksheets.spreadsheet import blank_csv, blank_xlsx


@dataclass(frozen=True)
class Quiz:
    """One problem with its answers, and those who are given it."""

    worksheets: Sequence[Worksheet]
    figure: Figure
    edges: Sequence[str]
    answers: Sequence[SheetTable]


@dataclass(frozen=True)
class Copy:
    """What is printed for one student."""

    worksheet: Worksheet
    quiz: Quiz
    general: str
    top_height: float
    sides: Sequence[Sequence[Part]]


def check_is_free(folder: Path) -> None:
    if os.path.exists(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise Refusal("printing:not-empty", folder=folder)


def write_worksheets(key: Key, folder: Path, as_csv: bool) -> None:
    for name, data in _files(key, as_csv):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _files(key: Key, as_csv: bool) -> Iterator[tuple[str, bytes]]:
    yield FILE, key_bytes(key)
    quizzes = _quizzes(key)
    quiz_of = {worksheet: quiz for quiz in quizzes for worksheet in quiz.worksheets}
    counts = row_counts(key.tasks, [quiz.answers for quiz in quizzes])
    heights = [row_height(each) for each in zip(*(quiz.answers for quiz in quizzes), strict=True)]
    title = titled(key.title)
    has_versions = any(worksheet.version not in ("", "A") for worksheet in key.worksheets)
    page = partial(_page, title=title, header=instructions.header(), has_versions=has_versions)
    spreadsheet, suffix = (blank_csv, "csv") if as_csv else (blank_xlsx, "xlsx")
    copies: list[Copy] = []
    makers: dict[str, Callable[[], bytes]] = {
        # These two take the longest, so they are begun first.
        "print.html": partial(page, "worksheet.html", copies=copies),
        "key/answers.html": partial(
            page, "versions.html" if key.worksheets[0].version else "answers.html", quizzes=quizzes
        ),
    }
    for worksheet in key.worksheets:
        quiz, general = quiz_of[worksheet], instructions.general(worksheet.problem)
        tables = list(map(blank, quiz.answers, counts))
        student = worksheet.student
        headings = [say("printing:title", title=title), f"{student.label} ({student.id})"]
        top = top_height(quiz.figure, headings, quiz.edges)
        copies.append(Copy(worksheet, quiz, general, top, sides(tables, heights, top, general)))
        stem = f"students/{worksheet.stem}"
        makers[f"{stem}.html"] = partial(page, "worksheet.html", copies=copies[-1:])
        makers[f"{stem}.{suffix}"] = partial(spreadsheet, title, worksheet, general, tables)
    yield from zip(makers, on_all_cores(partial(_made, makers), list(makers)), strict=True)


def _made(makers: Mapping[str, Callable[[], bytes]], name: str) -> bytes:
    return makers[name]()


def _page(template: str, **values: object) -> bytes:
    return render(template, **values).encode()


def _quizzes(key: Key) -> list[Quiz]:
    groups: dict[object, list[Worksheet]] = {}
    for worksheet in key.worksheets:
        groups.setdefault(worksheet.version or worksheet, []).append(worksheet)
    problems = [worksheets[0].problem for worksheets in groups.values()]
    quizzes = on_all_cores(partial(_quiz, key.tasks), problems)
    return [replace(q, worksheets=w) for q, w in zip(quizzes, groups.values(), strict=True)]


def _quiz(tasks: Sequence[Task], problem: Mapping[str, Any]) -> Quiz:
    answers = [answer(task, problem) for task in tasks]
    return Quiz((), _figure(problem), edge_texts(problem), answers)


def _figure(spec: Mapping[str, Any]) -> Figure:
    if spec["kind"] == "graph":
        return graph_figure(spec)
    if spec["kind"] == "maze":
        return maze_figure(spec, {})
    boards = [
        TreeNode(end, None, face_of(spec, spec[end]), heading=say(f"printing:board.{end}"))
        for end in ("start", "goal")
    ]
    return tree_figure(describe(spec), boards)
