"""Beginners' slips that raise nothing. They are read from the first calls of a run."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import cache
from typing import Any

from exercises.faults import Fault, slip
from exercises.message import Message
from exercises.problems.base import label
from exercises.recorder import Asked, Recorder
from grader.sandbox.child.handed import Handed
from grader.sandbox.child.syntax import Sources, called, is_expansion

PRINTING = ("print", "pprint", "debug", "info")


def quiet_slips(recorder: Recorder, sources: Sources, costs: bool) -> Iterator[Fault]:
    handed = Handed(recorder)
    for asked in recorder.asked:
        if message := handed.misuse(asked):
            yield slip(message, None, asked.file, asked.line)
            return
    if printed := _printed_expansion(recorder, sources):
        yield slip(Message("faults:slip-printed-expansion"), None, printed.file, printed.line)
    if recorder.first_trace:
        yield from _in_first_tables(recorder, costs, *recorder.first_trace)


def _printed_expansion(recorder: Recorder, sources: Sources) -> Asked | None:
    """Printing the moves of the start, or of the node that is being expanded, does no harm."""
    expansions = [asked for asked in recorder.asked if asked.is_expansion]
    places = {(asked.file, asked.line) for asked in expansions}
    if len(places) < 2:
        return None
    printing = {place for place in places if _only_prints(sources, *place)}
    for index, asked in enumerate(expansions):
        if (asked.file, asked.line) in printing:
            before, after = (
                [other.value for other in part if (other.file, other.line) not in printing]
                for part in (expansions[:index], expansions[index:])
            )
            harmless = [recorder.source.start, *before[-1:], *after[:1]]
            if (after or recorder.is_early) and label(asked.value) not in map(label, harmless):
                return asked
    return None


@cache
def _only_prints(sources: Sources, file: str, line: int) -> bool:
    nodes = sources.at(file, line)
    printed = {part for node in nodes if called(node) in PRINTING for part in ast.walk(node)}
    expansions = set(filter(is_expansion, nodes))
    return bool(expansions) and expansions <= printed


def _in_first_tables(
    recorder: Recorder, costs: bool, index: int, file: str, line: int
) -> Iterator[Fault]:
    tables: Any = recorder.events[index]
    rows = [recorder.rows.written[number] for number in tables.get("open", ())]
    start = label(recorder.source.start)
    if index and rows and all(parent == start for _, parent, _ in rows):
        yield slip(Message("faults:slip-trace-late"), None, file, line)
    if costs and rows and all(g is None for *_, g in rows):
        yield slip(Message("faults:slip-no-g"), None, file, line)
