"""A trace as CSV: a ledger with one row for each thing that happens to a node."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from functools import cache

from grader.classroom.gradebook import defused
from grader.formats.terminal import printable
from grader.traces.model import Trace
from reference.engine import Node

HEADER = ["pass", "event", "state", "parent", "g"]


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
    if trace.goal is not None:
        yield from ((None, "path", node) for node in trace.goal.lineage())
