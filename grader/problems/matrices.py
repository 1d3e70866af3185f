"""Adjacency matrices: the cell in row A, column B is the cost from A to B."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from grader.errors import Refusal, at
from grader.problems.cells import BLANK, INFINITY, Costs
from grader.problems.values import shown

Row = tuple[str, str, Sequence[str]]
"""Its place, its state, its cells."""


def edges(columns: Sequence[str], rows: Sequence[Row], delimiter: str = "") -> list[list[Any]]:
    _check_shape(columns, rows)
    written = {cell for _, _, cells in rows for cell in cells}
    costs = Costs(written, delimiter)
    infinite = {cell for cell in written if cell.lower() in INFINITY}
    absent = BLANK | infinite
    found = []
    for place, source, cells in rows:
        for target, cell in zip(columns, cells, strict=False):
            if cell not in absent:
                with at(f"{place}, column {target}"):
                    found.append((place, source, target, costs.read(cell)))
    # A zero on the diagonal is the distance to oneself, not a loop.
    found = [edge for edge in found if edge[3] or edge[1] != edge[2]]
    zeros = [edge for edge in found if edge[3] == 0]
    if zeros and not infinite:
        if any(cost > 0 and cost != 1 for *_, cost in found):
            place, _, target, _ = zeros[0]
            raise Refusal(
                f"{place}, column {target}: 0 could mean no edge or a free edge; write inf "
                "wherever there is no edge, and any 0 that is left is a free edge"
            )
        found = [edge for edge in found if edge[3]]
    return [list(edge[1:]) for edge in found]


def _check_shape(columns: Sequence[str], rows: Sequence[Row]) -> None:
    waiting = dict.fromkeys(columns)
    if len(waiting) < len(columns):
        raise Refusal("two columns of the matrix have the same name")
    for place, source, cells in rows:
        if source not in waiting:
            cause = "has two rows" if source in columns else "has a row but no column"
            raise Refusal(f"{place}: {shown(source)} {cause}")
        del waiting[source]
        if len(cells) < len(columns) or any(cells[len(columns) :]):
            raise Refusal(
                f"{place}: the matrix is ragged: {len(cells)} costs for {len(columns)} states"
            )
    if waiting:
        raise Refusal(f"{shown(next(iter(waiting)))} has a column but no row")
