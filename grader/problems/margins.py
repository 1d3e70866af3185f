"""The blank space around a typed maze and between its squares, in which a space is also floor."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from math import gcd

from grader.errors import Refusal

WALLS = "#%█"


def trimmed(lines: Sequence[str]) -> dict[int, str]:
    """The rows by their line numbers. Spaces that could as well be floor are refused."""
    drawn = {index: line for index, line in enumerate(lines) if line.strip()}
    first, last = min(drawn), max(drawn)
    indent = min((line.removesuffix(line.lstrip()) for line in drawn.values()), key=len)
    block = [line.removeprefix(indent) for line in lines[first : last + 1]]
    is_even = len(set(map(len, block))) == 1
    width = max(len(line.rstrip()) for line in (block if is_even else block[:1]))
    rows = [line[:width] + line[width:].rstrip() for line in block]
    if all(len(row) == width for row in rows):
        for index, edge in (first - 1, first), (last + 1, last):
            lengths = (len(indent) + width, len(lines[edge]))
            is_row = 0 <= index < len(lines) and len(lines[index]) in lengths
            if is_row and _openings(rows[edge - first]):
                raise Refusal("problem:maze.blank-or-floor", row=index + 1)
        _check_sides(rows, indent, is_padded=is_even and len(block[0]) > width)
    return dict(enumerate(rows, first + 1))


def unspaced(rows: list[str], floor: str) -> list[str]:
    """Marks in every second or third column alone are spaced out, if the floor has marks too."""
    step = gcd(*{column for row in rows for column, mark in enumerate(row) if mark != " "})
    if step < 2:
        return rows
    narrow = [row[::step] for row in rows]
    marks = set("".join(narrow))
    if " " not in marks and marks.intersection(floor):
        return narrow
    if marks.intersection(WALLS):
        raise Refusal("problem:maze.spacing-or-floor")
    return rows


def _check_sides(rows: list[str], indent: str, is_padded: bool) -> None:
    """Floor beyond a wall is out of reach, and floor beyond two openings is a way round."""
    left, right = (_openings(row[side] for row in rows) for side in (0, -1))
    has_spaces = any(" " in row for row in rows)
    # People indent by more than one space.
    if (indent == " " and left) or (indent.endswith(" ") and has_spaces and left > 1):
        raise Refusal("problem:maze.indent-or-floor")
    if is_padded and (right > 1 or (right and has_spaces)):
        raise Refusal("problem:maze.padding-or-floor")


def _openings(edge: Iterable[str]) -> int:
    return len(re.findall(f"[^{WALLS}]+", "".join(edge)))
