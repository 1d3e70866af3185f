"""A graph in rows and columns: an edge list, an adjacency list or a matrix."""

from __future__ import annotations

import re
from collections.abc import Sequence

from grader.errors import Refusal, at
from grader.files.sheets import Sheet
from grader.messages import Message
from grader.problems import edge_lists, graphs, matrices, neighbours
from grader.problems.cells import Names, is_number, is_weight
from grader.problems.edge_lists import Row
from grader.problems.values import Fields, shown

MAX_TITLE_ROWS = 20
MAX_PLACES = 5000
LISTS = re.compile(r"(?i)(?:neighbou?rs?|successors?|children|adjacent|邻居|后继|邻接点) ?\d*")
TO_FROM = re.compile(r"(?i)(?:to|target|终点) ?[\\/] ?(?:from|source|起点)")
NEXT = re.compile(r"(?i)neighbou?r|successor|next(?:[ _]?(?:state|node))?|邻居|后继|邻接点")


def parse(sheet: Sheet) -> Fields:
    rows = _filled(sheet.rows)
    trimmed = [(number, _trimmed(cells)) for number, cells in rows]
    for index, (number, header) in enumerate(trimmed[: MAX_TITLE_ROWS + MAX_PLACES]):
        if {"from", "to"} <= set(map(graphs.heading, titles := _with_ends(header))):
            above, body = trimmed[:index], trimmed[index + 1 :]
            if sum(not edge_lists.is_place(cells) for _, cells in above) <= MAX_TITLE_ROWS:
                return edge_lists.headed(above, (number, titles), body, sheet.delimiter)
            break
        if index > MAX_TITLE_ROWS:
            continue
        body = rows[index + 1 :]
        if len(header) > 1 and any(map(LISTS.fullmatch, header[:2])):
            return _adjacency_list(trimmed[index], body)
        if body and (columns := _matrix_columns(header, body[0][1])):
            if TO_FROM.fullmatch(header[0]):
                raise Refusal("problem:matrix-turned", corner=shown(header[0]))
            return _matrix(number, columns, body, sheet.delimiter)
    return edge_lists.bare(trimmed, sheet.delimiter)


def _with_ends(header: list[str]) -> list[str]:
    """Beside a cost and one successor, the only other column is where the edge begins."""
    roles = ["to" if NEXT.fullmatch(title) else graphs.heading(title) or "from" for title in header]
    fits = sorted(role for role in roles if role != "action") == ["cost", "from", "to"]
    return roles if fits and any(map(NEXT.fullmatch, header)) else header


def _filled(rows: Sequence[list[str]]) -> list[Row]:
    """The numbered rows, without empty ones, comments, or empty columns on the left."""
    filled = [(n, row) for n, row in enumerate(rows, 1) if any(row) and not _is_comment(row)]
    wide = [row for _, row in filled if any(row[1:])]
    if not wide or any(row[0] for row in wide):
        return filled
    margin = min(next(i for i, cell in enumerate(row) if cell) for row in wide)
    return [(n, row[margin:] if any(row[margin:]) else row) for n, row in filled]


def _is_comment(row: list[str]) -> bool:
    return row[0].startswith("# ") or (row[0].startswith("#") and not any(row[1:]))


def _trimmed(cells: list[str]) -> list[str]:
    if cells[-1]:
        return cells
    return cells[: max((i + 1 for i, cell in enumerate(cells) if cell), default=0)]


def _matrix_columns(header: list[str], below: list[str]) -> list[str]:
    """The states across the top, if these two rows begin a matrix."""
    # With spaces between the cells, the corner cannot be written.
    no_corner = header[0] == below[0] and len(below) > len(header)
    columns = header if no_corner else header[1:]
    named = below[0].casefold() in map(str.casefold, columns)
    if not named or (is_number(header[0]) and not no_corner):
        return []
    return columns if header[0] == "" or all(map(is_weight, below[1:])) else []


def _matrix(header: int, columns: list[str], body: Sequence[Row], delimiter: str) -> Fields:
    names = Names()
    rows = []
    for number, (source, *cells) in body:
        with at(Message("problem:row", row=number)):
            rows.append((Message("problem:row", row=number), names.read(source), cells))
    spelling = {name.casefold(): name for name in names.all()}
    with at(Message("problem:row", row=header)):
        columns = [spelling.get(column.casefold()) or names.read(column) for column in columns]
    return {"edges": matrices.edges(columns, rows, delimiter), "states": columns}


def _adjacency_list(header: Row, body: Sequence[Row]) -> Fields:
    """Neighbours share one cell, or run on into the cells to its right."""
    number, titles = header
    state = 0 if LISTS.fullmatch(titles[1]) else 1
    if unknown := [title for title in titles[2:] if title and not LISTS.fullmatch(title)]:
        raise Refusal("problem:adjacency-column", row=number, column=shown(unknown[0]))
    lines = []
    for number, cells in body:
        rest = [*_trimmed(cells), ""]
        source = rest.pop(state)
        lines.append((Message("problem:row", row=number), source, ",".join(filter(None, rest))))
    return neighbours.parse(lines, in_cells=True)
