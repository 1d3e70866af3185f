"""Mazes drawn in text: with # S G, or as a Pac-Man layout with % P and dots."""

from __future__ import annotations

import re
from collections.abc import Sequence

from exercises.problems.maze import Square, squares
from grader.errors import Refusal
from grader.messages import Message, Text
from grader.problems import margins, values
from grader.problems.values import Fields, Spec, shown

MAX_SQUARES = 250_000
MARKS = str.maketrans("%█ _·sg", "##...SG")
LAYOUT_GOAL = (1, 1)
CS50 = re.compile(r"[#█\s]*(?:A[#█\s]*B|B[#█\s]*A)[#█\s]*")


def check(fields: Fields) -> Spec:
    rows = _rows(values.required(fields, "rows"))
    starts, goals = squares(rows, "SB"), squares(rows, "GB")
    if "start" in fields:
        starts = [_square(fields["start"], "start", rows)]
    if "goals" in fields:
        given = values.goals_of(fields)
        one_pair = all(isinstance(number, int) for number in given)
        goals = [_square(goal, "goal", rows) for goal in ([given] if one_pair else given)]
    if len(starts) != 1:
        raise Refusal("problem:maze.starts", starts=len(starts))
    if not goals:
        raise Refusal("problem:maze.no-goal")
    grid = [list(re.sub("[SGB]", ".", row)) for row in rows]
    for x, y in goals:
        grid[-1 - y][x] = "G"
    x, y = starts[0]
    grid[-1 - y][x] = "B" if (x, y) in goals else "S"
    return {"kind": "maze", "rows": ["".join(row) for row in grid]}


def is_drawing(text: str) -> bool:
    """True if the text is nearly all maze marks, and so no table of names and numbers."""
    marks = "".join(text.split())
    drawn = sum(map(marks.count, "#%█_·."))
    ends = 2 if CS50.fullmatch(marks) else sum(map(marks.count, "SGBPsg"))
    return drawn > 0 and (drawn + ends) * 10 >= len(marks) * 9


def parse_drawing(text: str) -> Fields:
    if CS50.fullmatch(text):
        text = text.replace("A", "S").replace("B", "G")
    return parse_layout(text) if "%" in text and "P" in text else {"rows": _rows(text)}


def parse(text: str) -> Fields:
    """Spaces after the last row are floor only as far as the other rows reach."""
    *rows, last = text.split("/")
    width = len(rows[0]) if rows else 0
    return {"rows": [*rows, last[:width] + last[width:].rstrip()]}


def parse_layout(text: str) -> Fields:
    """Ghosts and capsules are floor. The goal is the only dot, or (1, 1) if there is none."""
    rows = margins.unspaced([row.strip() for row in text.splitlines()], floor="")
    dots = text.count(".")
    marks = {**dict.fromkeys(margins.WALLS, "#"), "P": "S", ".": "G" if dots == 1 else "."}
    fields = {"rows": ["".join(marks.get(mark, ".") for mark in row) for row in rows]}
    return fields if dots else {**fields, "goals": [LAYOUT_GOAL]}


def _rows(drawing: object) -> list[str]:
    if isinstance(drawing, list) and all(isinstance(row, str) for row in drawing):
        lines = drawing
    elif isinstance(drawing, str):
        lines = drawing.splitlines()
    else:
        raise Refusal("problem:maze.bad-rows", value=shown(drawing))
    if sum(map(len, lines)) > MAX_SQUARES:
        raise Refusal("problem:maze.too-large", most=MAX_SQUARES)
    if not any(map(str.strip, lines)):
        raise Refusal("problem:maze.empty")
    # Rows that are listed one by one, and are all as long, have no margin.
    is_exact = lines is drawing and len(set(map(len, lines))) == 1
    drawn = dict(enumerate(lines, 1)) if is_exact else margins.trimmed(lines)
    rows: list[str] = []
    for number, line in zip(drawn, margins.unspaced(list(drawn.values()), "._·"), strict=True):
        row = line.translate(MARKS)
        if stray := re.search("[^#.SGB]", row):
            raise Refusal(
                "problem:maze.bad-mark", row=number, column=stray.start() + 1, mark=shown(stray[0])
            )
        if rows and len(row) != len(rows[0]):
            raise Refusal("problem:maze.ragged", row=number, squares=len(row), width=len(rows[0]))
        rows.append(row)
    return rows


def _square(value: object, end: str, rows: Sequence[str]) -> Square:
    what = Message(f"quantity:{end}")
    pair = values.items(value.strip("()[] ") if isinstance(value, str) else value, what)
    if len(pair) != 2:
        raise Refusal("problem:maze.bad-square", what=what, value=shown(value))
    x = values.whole(pair[0], f"quantity:{end}.x", 0, len(rows[0]) - 1)
    y = values.whole(pair[1], f"quantity:{end}.y", 0, len(rows) - 1)
    if rows[-1 - y][x] == "#":
        raise Refusal("problem:maze.in-wall", what=what, x=x, y=y)
    return x, y


def notation(spec: Spec) -> str:
    return "/".join(spec["rows"])


def describe(spec: Spec) -> Text:
    rows = spec["rows"]
    goals = squares(rows, "GB")
    end = (
        str(goals[0]) if len(goals) == 1 else Message("problem:describe.any-goal", goals=len(goals))
    )
    return Message(
        "problem:describe.maze",
        width=len(rows[0]),
        height=len(rows),
        start=str(squares(rows, "SB")[0]),
        goal=end,
    )
