"""Turns a text file or a table into numbered rows, once, for every grammar."""

from __future__ import annotations

import re
from dataclasses import dataclass
from unicodedata import normalize

from grader.errors import Refusal
from grader.files import sheets
from grader.messages import Message
from grader.problems import mazes
from grader.problems.cells import Misfit, Row
from grader.problems.layouts import titles
from grader.problems.values import shown

SAMPLE = 100
COMMENTED = re.compile(r"""((?:[^"{]|"[^"]*"|\{[^}]*\})*?)\s#(?!\d)""")
"""A # begins no comment in quotes or braces, or in a name such as Gate #2."""
DELIMITED = re.compile(r"\S*,|.*(?:[;\t|]|\D,|,\D)")
"""A comma between digits, after a space, is a decimal one."""


@dataclass(frozen=True)
class Page:
    text: str
    """The whole file, as a maze needs it."""
    comments: list[Row]
    titles: list[Row]
    header: Row | None
    """The row that names the columns."""
    commented_header: Row | None
    rows: list[Row]
    """What is left. There is at least one."""
    delimiter: str
    is_table: bool
    is_named: bool
    """True if the user named the layout."""

    def place(self, number: int) -> Message:
        if self.is_table:
            return Message("problem:row", row=number)
        return Message("problem:line", line=number)


def prepare(source: str | list[list[str]], is_table: bool, layout: str | None) -> Page:
    text = source if isinstance(source, str) else "\n".join(map(",".join, source))
    is_named = layout is not None
    if layout == "maze" or (not is_named and mazes.is_drawing(text)):  # Its # is no comment.
        rows = [Row(n, [line], line) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
        return Page(text, [], [], None, None, rows, "", is_table, is_named)
    if is_table:
        sheet = sheets.parse_csv(source) if isinstance(source, str) else sheets.Sheet(source)
        if not text.isascii():  # By the cell, since a full-width comma parts no cells.
            cells = [[normalize("NFKC", cell) for cell in row] for row in sheet.rows]
            sheet = sheets.Sheet(cells, sheet.delimiter)
        (comments, rows), delimiter = _table(sheet), sheet.delimiter
    else:
        comments, rows, delimiter = _text(normalize("NFKC", text))
    # In an adjlist, a word alone on the first line is a state.
    above, header, rows = ([], None, rows) if layout == "adjlist" else titles.split(rows, is_table)
    if not rows:
        raise Refusal("problem:nothing-found")
    commented = None if header else titles.commented_header(comments, rows)
    return Page(text, comments, above, header, commented, rows, delimiter, is_table, is_named)


def unlike(row: Row, layout: str) -> Misfit:
    """Says that a row has not even the shape of the layout's rows."""
    wanted = Message(f"problem:row-of.{layout}")
    cause = Message("problem:unlike", wanted=wanted, text=shown(row.text))
    return Misfit(row.number, cause, reach=row.number - 0.5)


def _table(sheet: sheets.Sheet) -> tuple[list[Row], list[Row]]:
    """Returns the comments and the other rows, without empty rows or empty columns on the left."""
    comments: list[Row] = []
    rows: list[Row] = []
    wide = (cells for cells in sheet.rows if any(cells[1:]))
    margin = 0 if any(cells[0] for cells in wide) else _margin(sheet.rows)
    for number, cells in enumerate(sheet.rows, 1):
        cells = cells[margin:] if margin and any(cells[margin:]) else cells
        width = len(cells)
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            is_comment = cells[0][:2] == "# " or (cells[0][:1] == "#" and len(cells) == 1)
            (comments if is_comment else rows).append(Row(number, cells, ",".join(cells), width))
    return comments, rows


def _margin(rows: list[list[str]]) -> int:
    wide = (cells for cells in rows if any(cells[1:]))
    return min((cells.index(next(filter(None, cells))) for cells in wide), default=0)


def _text(text: str) -> tuple[list[Row], list[Row], str]:
    """Returns the comments, the other rows, and the delimiter if the lines are those of a table."""
    if len(text.split(maxsplit=sheets.MAX_CELLS)) > sheets.MAX_CELLS:
        raise Refusal("problem:too-many-words", most=sheets.MAX_CELLS)
    comments, lines = [], []
    for number, line in enumerate(text.splitlines(), 1):
        if line.lstrip().startswith("#"):
            comments.append(Row(number, [], line.strip()))
            line = ""
        lines.append(match[1] if "#" in line and (match := COMMENTED.match(line)) else line)
    sample = [line for line in map(str.strip, lines) if line][:SAMPLE]
    delimited = sum(bool(DELIMITED.match(line)) and not titles.LINK.match(line) for line in sample)
    if delimited * 2 > sum(not line.isalnum() for line in sample):
        sheet = sheets.parse_csv("\n".join(lines))
        rows = [row._replace(text=lines[row.number - 1].strip()) for row in _table(sheet)[1]]
        return comments, rows, sheet.delimiter
    split = ((number, line.split(), line.strip()) for number, line in enumerate(lines, 1))
    return comments, [Row(n, cells, line, len(cells)) for n, cells, line in split if cells], ""
