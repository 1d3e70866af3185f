"""A trace as CSV: a ledger with one row for each thing that happens to a node."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from math import isfinite
from typing import Any

from grader.errors import Refusal
from grader.files.controls import printable
from grader.files.tables import defused
from grader.traces.model import Trace
from reference.search.engine import Node

HEADER = ["pass", "event", "state", "parent", "g"]
LISTS = {"add": "added", "remove": "removed"}


def render(trace: Trace) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(HEADER)
    name = cache(state_cell)
    writer.writerows(
        (number, event, name(node.state), node.parent and name(node.parent.state), node.g)
        for number, event, node in _events(trace)
    )
    return text.getvalue()


def state_cell(state: str) -> str:
    return state if state.isalnum() else defused(printable(state))


def _events(trace: Trace) -> Iterator[tuple[int | None, str, Node]]:
    for number, (node, added, dropped) in enumerate(trace.passes()):
        if node is not None:
            yield number, "expand" if node.expanded else "take", node
        yield from ((number, "remove", old) for old in dropped)
        yield from ((number, "add", child) for child in added)
    yield from ((None, "tree" if trace.is_tree else "path", node) for node in trace.solution)


def header_row(rows: Sequence[Sequence[str]]) -> int | None:
    """Where the ledger begins, if this is one."""
    tops = (n for n, row in enumerate(rows[:20]) if {*HEADER} <= {cell.lower() for cell in row})
    return next(tops, None)


def read(
    rows: Sequence[Sequence[str]], top: int, states: Iterable[str], costs: bool
) -> dict[str, Any]:
    """The ledger as a trace document. `states` undoes what writing did to their names.

    Without `costs` the g column is not read: some programs keep the depth there, or nothing.
    """
    names = {cell.strip(): state for state in states if (cell := state_cell(state)) != state}
    columns = [[cell.lower() for cell in rows[top]].index(name) for name in HEADER[1:]]
    steps: list[dict[str, Any]] = []
    document: dict[str, Any] = {"steps": steps, "path": None}
    for number, row in enumerate(rows[top + 1 :], top + 2):
        event, state, parent, g = (row[x] if x < len(row) else "" for x in columns)
        if not (event or state):
            continue
        event, state = event.lower(), names.get(state, state)
        facts: dict[str, Any] = {"parent": names.get(parent, parent) or None}
        if costs:
            facts["g"] = _cost(g, number)
        if event in ("expand", "take"):
            steps.append({"node": state, **facts, "expanded": event == "expand", "added": []})
        elif event == "path":
            document["path"] = document["path"] or []
            document["path"].append(state)
            if costs:
                document["cost"] = facts["g"]
        elif event == "tree":
            document.setdefault("tree", []).extend([[facts["parent"], state]] * bool(parent))
        elif event not in LISTS:
            raise Refusal("verify:bad-event", row=number)
        elif steps:
            steps[-1].setdefault(LISTS[event], []).append({"state": state, **facts})
    return document


def _cost(cell: str, number: int) -> float:
    with suppress(ValueError):
        if isfinite(cost := float(cell.replace(",", "."))):
            return cost
    raise Refusal("verify:bad-g", row=number, cell=cell[:20])
