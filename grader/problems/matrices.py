"""Adjacency matrices: the cell in row A, column B is the cost from A to B."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from grader.errors import Refusal, at
from grader.messages import Message
from grader.problems.cells import BLANK, INFINITY, Costs
from grader.problems.values import shown

MatrixRow = tuple[Message, str, Sequence[str]]
"""Its place, its state, its cells."""

MINUS_ONE = re.compile(r"-1(?:[.,]0+)?(?:[eE]\+?0+)?")


def edges(
    columns: Sequence[str], rows: Sequence[MatrixRow], delimiter: str = ""
) -> list[list[Any]]:
    _check_shape(columns, rows)
    written = {cell for _, _, cells in rows for cell in cells[: len(columns)]}
    costs = Costs(written, delimiter)
    infinite = {cell for cell in written if cell.lower() in INFINITY}
    # Beside another mark for no edge, -1 would be a cost.
    minus = set() if infinite or written & BLANK else set(filter(MINUS_ONE.fullmatch, written))
    absent = BLANK | infinite | minus
    found = []
    for place, source, cells in rows:
        for target, cell in zip(columns, cells, strict=False):
            if cell not in absent:
                with at(Message("problem:matrix.cell", place=place, column=target)):
                    found.append((place, source, target, costs.read(cell)))
    # A zero on the diagonal is the distance to oneself, not a loop.
    found = [edge for edge in found if edge[3] or edge[1] != edge[2]]
    zeros = [edge for edge in found if edge[3] == 0]
    if zeros and not infinite:
        if minus or any(cost not in (0, 1) for *_, cost in found):
            place, _, target, _ = zeros[0]
            raise Refusal("problem:matrix.ambiguous-zero", place=place, column=target)
        found = [edge for edge in found if edge[3]]
    return [list(edge[1:]) for edge in found]


def _check_shape(columns: Sequence[str], rows: Sequence[MatrixRow]) -> None:
    waiting = dict.fromkeys(columns)
    if len(waiting) < len(columns):
        raise Refusal("problem:matrix.same-columns")
    for place, source, cells in rows:
        if source not in waiting:
            code = "problem:matrix.two-rows" if source in columns else "problem:matrix.no-column"
            raise Refusal(code, place=place, state=shown(source))
        del waiting[source]
        if len(cells) < len(columns) or any(cells[len(columns) :]):
            raise Refusal(
                "problem:matrix.ragged", place=place, costs=len(cells), states=len(columns)
            )
    if waiting:
        raise Refusal("problem:matrix.no-row", state=shown(next(iter(waiting))))
