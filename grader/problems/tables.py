"""A graph in rows and columns: an edge list, an adjacency list or a matrix."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from grader.errors import Refusal, at
from grader.files.sheets import Sheet
from grader.messages import Message
from grader.problems import graphs, matrices, neighbours
from grader.problems.cells import INFINITY, Costs, Names, is_number, is_weight
from grader.problems.values import Fields, shown

NumberedRow = tuple[int, list[str]]

MAX_TITLE_ROWS = 20
LISTS = re.compile(r"(?i)(?:neighbou?rs?|successors?|children|adjacent|邻居|后继|邻接点) ?\d*")


def parse(sheet: Sheet) -> Fields:
    rows = _filled(sheet.rows)
    for index, (_, header) in enumerate(rows[: MAX_TITLE_ROWS + 1]):
        headings = [graphs.heading(cell) for cell in header]
        body = rows[index + 1 :]
        if "from" in headings and "to" in headings:
            return _edge_list(rows[index], body, sheet.delimiter)
        if len(_trimmed(header)) > 1 and any(map(LISTS.fullmatch, header[:2])):
            return _adjacency_list(rows[index], body)
        if body and (columns := _matrix_columns(header, body[0][1])):
            return _matrix(rows[index][0], columns, body, sheet.delimiter)
    return _bare_edge_list(rows, sheet.delimiter)


def _filled(rows: Sequence[list[str]]) -> list[NumberedRow]:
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
    return cells[: max((i + 1 for i, cell in enumerate(cells) if cell), default=0)]


def _edge_list(header: NumberedRow, body: Sequence[NumberedRow], delimiter: str) -> Fields:
    titles = _trimmed(header[1])
    with at(Message("problem:row", row=header[0])):
        column = _columns(titles)
    rows = [
        (n, cells + [""] * (len(titles) - len(cells))) for n, cells in body if cells != header[1]
    ]
    weights = [cells[column["cost"]] if "cost" in column else "1" for _, cells in rows]
    names, cost_of = Names(), cache(Costs(weights, delimiter).read)
    edges, actions = [], []
    for (number, cells), weight in zip(rows, weights, strict=True):
        try:
            if any(cells[len(titles) :]):
                raise Refusal("problem:extra-cells", columns=len(titles))
            ends = [cells[column["from"]], cells[column["to"]]]
            if not all(ends):
                raise Refusal("problem:not-an-edge", cells=shown(_trimmed(cells)))
            ends = [names.read(end) for end in ends]
            if not weight:
                raise Refusal("problem:blank-cost")
            if weight.lower() not in INFINITY:
                edges.append([*ends, cost_of(weight)])
                actions += [cells[column["action"]] or ends[1]] if "action" in column else []
        except Refusal as refusal:
            raise Refusal(
                "general:at", place=Message("problem:row", row=number), cause=refusal.message
            ) from None
    return {"edges": edges, "states": names.all(), **({"actions": actions} if actions else {})}


def _columns(titles: list[str]) -> dict[str, int]:
    column: dict[str, int] = {}
    for index, title in enumerate(titles):
        if (role := graphs.heading(title)) and column.setdefault(role, index) != index:
            raise Refusal(
                "problem:columns-alike",
                one=shown(titles[column[role]]),
                other=shown(title),
                role=role,
            )
    unknown = [title for title in titles if title and not graphs.heading(title)]
    if unknown and "cost" not in column:
        raise Refusal("problem:unknown-column", column=shown(unknown[0]))
    return column


def _bare_edge_list(rows: Sequence[NumberedRow], delimiter: str) -> Fields:
    rows = [(number, _trimmed(cells)) for number, cells in rows]
    rows = rows[next((i for i, (_, cells) in enumerate(rows) if len(cells) > 1), len(rows)) :]
    if not rows:
        raise Refusal("problem:nothing-found")
    number, first = rows[0]
    square = len(rows) == len(first) and all(is_weight(c) for _, cells in rows for c in cells)
    if square or len(first) > 3 or not all(map(is_weight, first[2:])):
        raise Refusal("problem:unclear-layout", row=number)
    return _edge_list((number, ["from", "to", "cost"][: len(first)]), rows, delimiter)


def _matrix_columns(header: list[str], below: list[str]) -> list[str]:
    """The states across the top, if these two rows begin a matrix."""
    header = _trimmed(header)
    # With spaces between the cells, the corner cannot be written.
    no_corner = header[0] == below[0] and len(below) > len(header)
    columns = header if no_corner else header[1:]
    named = below[0].casefold() in map(str.casefold, columns)
    if not named or (is_number(header[0]) and not no_corner):
        return []
    return columns if header[0] == "" or all(map(is_weight, below[1:])) else []


def _matrix(header: int, columns: list[str], body: Sequence[NumberedRow], delimiter: str) -> Fields:
    names = Names()
    rows = []
    for number, (source, *cells) in body:
        with at(Message("problem:row", row=number)):
            rows.append((Message("problem:row", row=number), names.read(source), cells))
    spelling = {name.casefold(): name for name in names.all()}
    with at(Message("problem:row", row=header)):
        columns = [spelling.get(column.casefold()) or names.read(column) for column in columns]
    return {"edges": matrices.edges(columns, rows, delimiter), "states": columns}


def _adjacency_list(header: NumberedRow, body: Sequence[NumberedRow]) -> Fields:
    """Neighbours share one cell, or run on into the cells to its right."""
    number, titles = header
    state = 0 if LISTS.fullmatch(titles[1]) else 1
    if unknown := [title for title in titles[2:] if title and not LISTS.fullmatch(title)]:
        raise Refusal("problem:adjacency-column", row=number, column=shown(unknown[0]))
    lines = []
    for number, cells in body:
        rest = [*_trimmed(cells), ""]
        source = rest.pop(state)
        lines.append((Message("problem:row", row=number), source, ",".join(rest)))
    return neighbours.parse(lines)
