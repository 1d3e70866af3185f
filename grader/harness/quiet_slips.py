"""Beginners' slips that raise nothing. They are read from the first calls of a run."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import cache
from typing import Any

from exercises.faults import Fault, Slip
from exercises.problems.base import label
from exercises.recorder import Place, Recorder
from grader.harness.faults import at
from grader.harness.offered import Offered
from grader.harness.syntax import Sources, called, is_expansion

PRINTING = ("print", "pprint", "debug", "info")


def quiet_slips(recorder: Recorder, sources: Sources, costs: bool) -> Iterator[Fault]:
    for value, place in recorder.strays:
        if slip := Offered(recorder).misuse(value):
            yield at(slip, place)
            return
    if printed := _printed_expansion(recorder, sources):
        yield at(Slip.PRINTED_EXPANSION.fault(), printed)
    if recorder.first_trace:
        yield from _in_first_tables(recorder, costs, *recorder.first_trace)


def _printed_expansion(recorder: Recorder, sources: Sources) -> Place | None:
    """Printing the moves of the start, or of the node that is being expanded, does no harm."""
    expansions = recorder.expansions
    places = {place for _, _, place in expansions}
    if len(places) < 2:
        return None
    printing = {place for place in places if _only_prints(sources, *place)}
    for index, (state, _, place) in enumerate(expansions):
        if place in printing:
            before, after = (
                [other for other, _, where in part if where not in printing]
                for part in (expansions[:index], expansions[index:])
            )
            harmless = [recorder.source.start, *before[-1:], *after[:1]]
            is_whole = len(recorder.events) < recorder.early
            if (after or is_whole) and label(state) not in map(label, harmless):
                return place
    return None


@cache
def _only_prints(sources: Sources, file: str, line: int) -> bool:
    nodes = sources.at(file, line)
    printed = {part for node in nodes if called(node) in PRINTING for part in ast.walk(node)}
    expansions = set(filter(is_expansion, nodes))
    return bool(expansions) and expansions <= printed


def _in_first_tables(recorder: Recorder, costs: bool, index: int, place: Place) -> Iterator[Fault]:
    tables: Any = recorder.events[index]
    rows = [recorder.tables.rows[number] for number in tables.get("open", ())]
    start = label(recorder.source.start)
    if index and rows and all(parent == start for _, parent, _ in rows):
        yield at(Slip.TRACE_LATE.fault(), place)
    if costs and rows and all(g is None for *_, g in rows):
        yield at(Slip.NO_G.fault(), place)
