"""A worksheet's tables: filled in for the key, and blank for the student."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from grader.messages import say
from grader.rendering.traces.layout import state_cell
from grader.rendering.traces.values import values_by_entry
from grader.worksheets import instructions
from grader.worksheets.key import Task
from reference.check.frames import frames
from reference.check.run import Entry

SPARE_ROWS = 2


@dataclass(frozen=True)
class SheetTable:
    title: str
    rules: str
    rows: Sequence[Sequence[str]]
    """From pass 0, each with its number."""
    path: str


def answer(task: Task, problem: Mapping[str, Any]) -> SheetTable:
    trace = task.trace(problem)
    passes = len(trace.search.taken)
    values = values_by_entry(trace, passes)

    def cell(entry: Entry) -> str:
        if task.has_sums:
            return "{}({g}+{h}={f})".format(entry.state, **values[entry])
        return state_cell(entry.state, values[entry])

    rows = [
        [
            str(f.number),
            f.taken or "",
            ", ".join(map(cell, f.open or ())),
            ", ".join(f.closed or ()),
        ]
        for f in frames(trace.search, 0, passes)
    ]
    path = " > ".join(trace.goal.path()) if trace.goal else say("printing:no-path")
    return SheetTable(instructions.title(task), instructions.rules(task, problem), rows, path)


def row_counts(tasks: Sequence[Task], answers: Sequence[Sequence[SheetTable]]) -> list[int]:
    """The same for every table, so that its length gives no answer away. Rounds take more."""
    longest = [max(len(table.rows) - 1 for table in each) for each in zip(*answers, strict=True)]
    pairs = list(zip(tasks, longest, strict=True))
    return [
        SPARE_ROWS + max(rows for other, rows in pairs if other.has_rounds == task.has_rounds)
        for task in tasks
    ]


def blank(table: SheetTable, count: int) -> SheetTable:
    empty = [[str(number), "", "", ""] for number in range(1, count + 1)]
    return SheetTable(table.title, table.rules, [table.rows[0], *empty], "")
