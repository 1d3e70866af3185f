"""Shares a student's tables out over the sides of their paper. Lengths are in millimetres.

A browser cannot be told to begin on a new sheet. So each side is a box of a set height, and every
student gets an even number of them.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from textwrap import wrap

from wcwidth import wcswidth

from grader.rendering.figures.figure import Figure
from grader.worksheets.answers import SheetTable

SIDE = 254
"""It fits on A4 and on Letter. This and the other lengths are those of worksheet.css."""
FIGURE_WIDTH = 120
FIGURE_SCALE = 0.19
LEAST_TOP, MOST_TOP = 44, 110
LINE = 3.7
COLUMNS, CAPTION_COLUMNS, HEADING_COLUMNS = 112, 37, 24
STAMP = 19
"""Of the line to sign on, the code and the number of the side."""
TITLE = 7
SET_ROW = 4.8
"""Of the header, and of pass 0."""
ROW = 5.8
MOST_STRETCH = 1.5
HANDWRITTEN_COLUMNS = 36
MOST_LINES = 5


@dataclass(frozen=True)
class Part:
    """A table, or as much of it as fits on one side."""

    number: int
    table: SheetTable
    rows: range
    row_height: float

    @property
    def is_first(self) -> bool:
        return self.rows.start == 0

    @property
    def is_last(self) -> bool:
        return self.rows.stop == len(self.table.rows)

    @property
    def blank_height(self) -> float:
        return (len(self.rows) - self.is_first + self.is_last) * self.row_height

    @property
    def height(self) -> float:
        opening = (_lines(self.table.rules, COLUMNS) * LINE + 1 + SET_ROW) * self.is_first
        return TITLE + opening + SET_ROW + self.blank_height


def top_height(figure: Figure, headings: Sequence[str], edges: Sequence[str]) -> float:
    """Of the title, the name and the problem, which head every side."""
    frame = figure.frame
    drawn = frame.height * min(FIGURE_SCALE, FIGURE_WIDTH / frame.width)
    lines = sum(_lines(heading, HEADING_COLUMNS) for heading in headings)
    # No edge is broken across lines.
    lines += len(wrap(" ".join("x" * (wcswidth(edge) + 1) for edge in edges), CAPTION_COLUMNS))
    return max(LEAST_TOP, min(MOST_TOP, drawn), STAMP + lines * LINE)


def row_height(answers: Sequence[SheetTable]) -> float:
    """Enough to write the longest OPEN of these by hand."""
    longest = max(_lines(row[2], HANDWRITTEN_COLUMNS) for table in answers for row in table.rows)
    return ROW * min(MOST_LINES, longest)


def sides(
    tables: Sequence[SheetTable], row_heights: Sequence[float], top: float, general: str
) -> list[list[Part]]:
    found: list[list[Part]] = [[]]
    whole = SIDE - top - 2
    rooms = [whole - _lines(general, COLUMNS) * LINE - 2]
    for number, (table, height) in enumerate(zip(tables, row_heights, strict=True), 1):
        rest = Part(number, table, range(len(table.rows)), height)
        while rest.rows:
            part, room = rest, rooms[-1] - sum(part.height for part in found[-1])
            # Only a table that is too long for any side is split.
            is_split = not found[-1] or rest.height > whole
            while is_split and part.height > room and len(part.rows) > 1:
                part = replace(part, rows=part.rows[:-1])
            if found[-1] and (part.height > room or len(part.rows) < min(3, len(rest.rows))):
                found.append([])
                rooms.append(whole)
            else:
                found[-1].append(part)
                rest = replace(rest, rows=rest.rows[len(part.rows) :])
    return [*map(_stretched, found, rooms), *[[]] * (len(found) % 2)]


def _stretched(parts: Sequence[Part], room: float) -> list[Part]:
    spare = room - sum(part.height for part in parts)
    stretch = min(MOST_STRETCH, 1 + spare / max(ROW, sum(part.blank_height for part in parts)))
    return [replace(part, row_height=part.row_height * stretch) for part in parts]


def _lines(text: str, columns: int) -> int:
    return max(1, ceil(max(len(text), wcswidth(text)) / columns))
