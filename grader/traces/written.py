"""A trace document made elsewhere, as steps and as a run for the checker."""

from __future__ import annotations

import json
from collections.abc import Container, Mapping, Sequence
from typing import Any, NamedTuple

from grader.errors import Refusal
from grader.schemas import violation
from grader.traces.model import MOST_NODES, Setting
from reference.algorithms import by_depth
from reference.check.difference import UNSTATED
from reference.check.run import Entry, Event, Run, Tables, Taken
from reference.search.engine import same_cost

REBUILT_ENTRIES = 300_000
"""Tables are rebuilt from the changes for every pass until they hold this many entries in all."""


class Step(NamedTuple):
    taken: Entry
    expanded: bool | None
    added: Sequence[Entry] | None
    removed: Sequence[Entry]
    open: Sequence[Entry] | None
    closed: Sequence[str] | None


def parse(schema: str, text: str) -> dict[str, Any]:
    try:
        document = json.loads(text, parse_constant=str)
    except json.JSONDecodeError as error:
        raise Refusal(f"line {error.lineno}, column {error.colno}: {error.msg}") from None
    except (RecursionError, ValueError):
        raise Refusal("it is nested too deeply, or a number is too long") from None
    if cause := violation(schema, document):
        raise Refusal(cause)
    return dict(document)


def steps_of(document: Mapping[str, Any], costs: bool) -> list[Step]:
    """Where g does not order the search it is left out: some programs keep the depth there."""
    if len(document["steps"]) > MOST_NODES:
        raise Refusal(f"steps: there are more than the limit of {MOST_NODES:,}")

    def entry(state: object, facts: Mapping[str, Any], parent: str) -> Entry:
        if "parent" in facts:
            parent = facts["parent"]
        name = parent if parent is None or isinstance(parent, str) else str(parent)
        return Entry(str(state), name, facts.get("g") if costs else None)

    def entries(key: str, parent: str = UNSTATED) -> list[Entry] | None:
        if key not in step:
            return None
        found = [
            entry(e["state"], e, parent) if isinstance(e, dict) else entry(e, {}, parent)
            for e in step[key]
        ]
        if costs and key != "removed" and any(each.g is None for each in found):
            raise Refusal(f"steps[{len(steps)}].{key}: each entry needs its g in this search")
        return found

    steps: list[Step] = []
    for step in document["steps"]:
        taken = entry(step["node"], step, UNSTATED)
        added = entries("added", taken.state)
        closed = [str(state) for state in step["closed"]] if "closed" in step else None
        removed = entries("removed") or ()
        steps.append(Step(taken, step.get("expanded"), added, removed, entries("open"), closed))
    return steps


def run_of(
    setting: Setting, steps: Sequence[Step], path: Sequence[str] | None, doubts: Container[int] = ()
) -> Run:
    """Rebuilding every table would be quadratic, so a long run gets those of `doubts` and a few."""
    costs = setting.algorithm.has_costs
    start = setting.task.space.start
    waiting = {start: [Entry(start, None, 0 if costs else None)]}
    takes_oldest = setting.algorithm.rank is by_depth
    has_changes = any(step.added is not None for step in steps)
    closed: dict[str, None] = {}
    events: list[Event] = []
    spent = 0
    for index, step in enumerate(steps):
        events.append(Taken(step.taken.state, step.expanded))
        closed[step.taken.state] = None
        _remove(waiting, step.taken, takes_oldest)
        for entry in step.removed:
            _remove(waiting, entry, oldest=True)
        for entry in step.added or ():
            waiting.setdefault(entry.state, []).append(entry)
        is_due = spent < REBUILT_ENTRIES or index in doubts or index.bit_count() == 1
        if step.open is not None and (is_due or step.closed is not None):
            shown = step.open
        elif has_changes and is_due:
            shown = [entry for entries in waiting.values() for entry in entries]
        else:
            continue
        events.append(Tables(shown, list(closed) if step.closed is None else step.closed))
        spent += len(shown) + len(closed)
    return Run(events, path, is_written=True)


def agrees(stated: Entry, entry: Entry) -> bool:
    """Whether all that is stated of an entry is true of this one."""
    return (
        stated.state == entry.state
        and (stated.parent is UNSTATED or stated.parent == entry.parent)
        and (stated.g is None or entry.g is None or same_cost(stated.g, entry.g))
    )


def _remove(waiting: dict[str, list[Entry]], stated: Entry, oldest: bool) -> None:
    entries = waiting.get(stated.state, [])
    if len(entries) == 1 and agrees(stated, entries[0]):
        del waiting[stated.state]
        return
    places = range(len(entries)) if oldest else range(len(entries) - 1, -1, -1)
    fitting = (place for place in places if agrees(stated, entries[place]))
    if stated.g is None and entries and entries[0].g is not None:
        fitting = (place for place in sorted(fitting, key=lambda place: entries[place].g or 0))
    if (place := next(fitting, None)) is not None:
        del entries[place]
