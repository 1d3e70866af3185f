"""The textbook's tables as plain cells, which each text format then sets in its own way."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from exercises.problems.andor import arc
from grader.assignment.settings import settings_of
from grader.messages import worded
from grader.problems import BUILT_IN, as_searched, describe, notation
from grader.traces.model import Setting, Trace
from reference.check.answers import path_text
from reference.check.difference import cost_text, some
from reference.check.frames import Frame, frames
from reference.check.run import Entry
from reference.search.engine import Node

PASSES = 60
ROWS = 100
ENTRIES = 20
DESCRIPTION = 240
"""Longer tables and cells are cut, and say so."""
CLOSED_WIDTH = 60
"""CLOSED is repeated on each pass only while it stays this short."""


@dataclass(frozen=True)
class Table:
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    total: int
    """How many rows it would have if it were not cut."""

    @property
    def note(self) -> str | None:
        if self.total == len(self.rows):
            return None if self.rows else "It is empty."
        return f"The first {len(self.rows)} of {self.total:,} rows. JSON and CSV have every pass."

    @property
    def align(self) -> str:
        return "".join("r" if header in ("pass", "no.", "g") else "l" for header in self.headers)


def heading(setting: Setting) -> list[str]:
    """The algorithm's title, the problem and the rules."""
    algorithm = setting.algorithm
    rules = settings_of(algorithm, setting.rules)
    words = [f"{key.replace('_', ' ')}: {value}" for key, value in rules.items()]
    if setting.is_tree:  # its goal test and its repeats are not rules that could be otherwise
        words = words[2:]
    if algorithm.is_bounded:
        words.append(f"limit: {'none' if setting.limit is None else setting.limit}")
    is_unlimited = algorithm.is_bounded and setting.limit is None
    return [
        worded(algorithm.title).removesuffix(" with a limit")
        if is_unlimited
        else worded(algorithm.title),
        f"Problem: {_problem_text(setting)}",
        f"Rules: {'; '.join(words) or 'the usual'}",
    ]


def _problem_text(setting: Setting) -> str:
    spec = setting.problem
    if len(text := describe(as_searched(spec, setting.algorithm))) <= DESCRIPTION:
        return text
    if (name := notation(spec)) in BUILT_IN:
        return str(name)
    ends = f"; start {spec['start']}; goal {worded(some(spec['goals']))}" if "edges" in spec else ""
    return f"{text[:DESCRIPTION].rpartition('  ')[0] or text[:DESCRIPTION]} ...{ends}"


def tables(trace: Trace) -> list[Table]:
    search = trace.search
    costs = search.procedure.costs
    columns = ["state", "parent", *["g"] * costs]
    waiting = search.waiting()
    before = max(search.restarts, default=0)
    taken = search.taken[before:]
    closed = [[str(n), *_cells(node, costs)] for n, node in enumerate(taken[:ROWS], before + 1)]
    return [
        _passes(trace),
        Table("OPEN at the end", columns, [_cells(n, costs) for n in waiting[:ROWS]], len(waiting)),
        Table("CLOSED at the end", ["no.", *columns], closed, len(taken)),
    ]


def result(trace: Trace) -> list[str]:
    counts = ", ".join(f"{count:,} {name}" for name, count in trace.counts.items())
    if trace.is_tree:
        arcs = [arc(parent, child) for parent, child in trace.arcs]
        tree = f"Solution tree: {worded(some(arcs, most=ROWS)) or 'the start alone'}"
        return [tree if trace.solution else "The start is unsolvable.", f"Nodes: {counts}."]
    if (goal := trace.goal) is None:
        return ["No path.", f"Nodes: {counts}."]
    path = goal.path()
    lines = [f"Path: {' > '.join(path) if len(path) <= ROWS else worded(path_text(path))}"]
    actions = [str(node.action) for node in goal.lineage()[1:]]
    if actions != path[1:] and len(path) <= ROWS:
        lines.append(f"Moves: {', '.join(actions)}")
    return [
        *lines,
        f"Steps: {goal.depth:,}. Cost: {cost_text(goal.g)}.",
        f"Nodes: {counts}; the goal is no. {goal.number + 1:,}.",
    ]


def entry_cell(entry: Entry) -> str:
    return entry.state if entry.g is None else f"{entry.state}({cost_text(entry.g)})"


def _passes(trace: Trace) -> Table:
    shown = list(frames(trace.search, 0, PASSES))
    rows = [[str(f.number), f.taken or "", _open(f), ", ".join(f.closed or ())] for f in shown]
    width = 4 if all(len(row[3]) <= CLOSED_WIDTH for row in rows) else 3
    headers = ["pass", "taken", "OPEN afterwards", "CLOSED"][:width]
    rows = [row[:width] for row in rows]
    if remarks := trace.search.remarks:
        headers.append("then")
        for frame, row in zip(shown, rows, strict=True):
            row.append(worded(tuple(remarks.get(frame.number, ()))))
    return Table("Pass by pass", headers, rows, len(trace.search.taken) + 1)


def _open(frame: Frame) -> str:
    entries = frame.open or ()
    more = frame.more_open + len(entries[ENTRIES:])
    return (
        ", ".join([*map(entry_cell, entries[:ENTRIES]), *[f"and {more} more"] * bool(more)]) or "-"
    )


def _cells(node: Node, costs: bool) -> list[str]:
    return [node.state, node.parent.state if node.parent else "-", *[cost_text(node.g)] * costs]
