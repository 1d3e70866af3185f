"""The layouts that fill a rectangle: a matrix and a maze."""

from __future__ import annotations

import re
from collections import Counter
from math import inf

from grader.errors import at
from grader.messages import Message
from grader.problems import matrices, mazes
from grader.problems.cells import Misfit, Reading, fitting, is_number, is_weight
from grader.problems.layouts.pages import Page, unlike
from grader.problems.values import shown

TO_FROM = re.compile(r"(?i)(?:to|target|终点) ?[\\/] ?(?:from|source|起点)")


def matrix(page: Page) -> Reading:
    """Reads the states across the top, and then a row of costs for each."""
    top, *rows = page.rows
    # With spaces between the cells, the corner cannot be written.
    has_corner = not (rows and rows[0].cells[0] == top.cells[0] and rows[0].width > len(top.cells))
    corner, *columns = top.cells if has_corner else ["", *top.cells]
    has_costs = rows and all(map(is_weight, rows[0].cells[1:]))
    is_begun = rows and rows[0].cells[0].casefold() in map(str.casefold, columns)
    is_matrix = is_begun and (not top.cells[0] or (has_costs and columns[1:]))
    if page.header or not rows or not (page.is_named or (is_matrix and not is_number(corner))):
        raise unlike(top, "matrix")
    if TO_FROM.fullmatch(corner):
        raise Misfit(top.number, Message("problem:matrix-turned", corner=shown(corner)), inf)
    reading, lines = Reading(), {}
    is_square = not corner or len(rows) == len(columns) > 2
    with fitting(0, reach=inf if is_square else top.number):
        named = []
        for number, (source, *cells), _, width in rows:
            with at(place := page.place(number)):
                lines[state := reading.state(source)] = number
            named.append((place, state, cells + [""] * (width - 1 - len(cells))))
        spelling = {state.casefold(): state for state in lines}
        with at(page.place(top.number)):
            columns = [spelling.get(name.casefold()) or reading.state(name) for name in columns]
        reading.edges = matrices.edges(columns, named, page.delimiter)
    reading.lines = [lines[source] for source, _, _ in reading.edges]
    return reading


def maze(page: Page) -> Reading:
    """Reads a drawing. One in other marks, such as 0 and 1, is told which marks to use."""
    if page.is_named or mazes.is_drawing(page.text):
        reading = Reading()
        with fitting(0, reach=inf):
            reading.fields = {"kind": "maze", **mazes.parse_drawing(page.text)}
        return reading
    top = [] if page.header else (page.titles + page.rows[:100])
    marks = Counter(re.sub(r"[\s,;]", "", "".join(row.text for row in top)))
    commonest = dict(marks.most_common(2))
    if sum(commonest.values()) * 3 > max(marks.total() * 2, 15):
        cause = Message("problem:maze.other-marks", marks=tuple(map(shown, sorted(commonest))))
        raise Misfit(0, cause, reach=page.rows[-1].number + 1)
    raise unlike(page.rows[0], "maze")
