"""A trace document made elsewhere, as steps and as a run for the checker."""

from __future__ import annotations

import json
from collections.abc import Container, Mapping, Sequence
from typing import Any, NamedTuple

from grader.errors import Refusal
from grader.schemas import violation
from grader.traces.model import MOST_NODES, Setting
from reference.algorithms import procedures
from reference.check.difference import UNSTATED
from reference.check.paths import agrees
from reference.check.run import Entry, Event, Run, Tables, Taken
from reference.search.engine import Search
from reference.search.ranks import by_depth
from reference.search.rules import Shown

REBUILT_ENTRIES = 300_000
"""Tables are rebuilt from the changes for every pass until they hold this many entries in all."""


class WrittenStep(NamedTuple):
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
        raise Refusal(
            "verify:bad-json", line=error.lineno, column=error.colno, cause=error.msg
        ) from None
    except (RecursionError, ValueError):
        raise Refusal("verify:too-nested") from None
    if cause := violation(schema, document):
        raise Refusal(cause)
    return dict(document)


def steps_of(document: Mapping[str, Any], costs: bool) -> list[WrittenStep]:
    """Where g does not order the search it is left out: some programs keep the depth there."""
    if len(document["steps"]) > MOST_NODES:
        raise Refusal("verify:too-many-steps", most=MOST_NODES)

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
            raise Refusal("verify:needs-g", step=len(steps), key=key)
        return found

    steps: list[WrittenStep] = []
    for step in document["steps"]:
        taken = entry(step["node"], step, UNSTATED)
        added = entries("added", taken.state)
        closed = [str(state) for state in step["closed"]] if "closed" in step else None
        removed = entries("removed") or ()
        steps.append(
            WrittenStep(taken, step.get("expanded"), added, removed, entries("open"), closed)
        )
    return steps


def run_of(
    setting: Setting,
    steps: Sequence[WrittenStep],
    path: Sequence[str] | None,
    recheck: Container[int] = (),
) -> Run:
    """Rebuilding every table is quadratic, so a long run gets a few, and those of `recheck`."""
    costs = setting.algorithm.has_costs
    roots = Search(procedures(setting.algorithm, setting.rules)[0], setting.task).nodes
    waiting = {root.state: [Entry(root.state, None, 0 if costs else None)] for root in roots}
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
        is_due = spent < REBUILT_ENTRIES or index in recheck or index.bit_count() == 1
        if step.open is not None and (is_due or step.closed is not None):
            shown = step.open
        elif has_changes and is_due:
            shown = [entry for entries in waiting.values() for entry in entries]
        else:
            continue
        if setting.algorithm.shows is Shown.REACHED:
            closed |= dict.fromkeys(entry.state for entry in shown)
        events.append(Tables(shown, list(closed) if step.closed is None else step.closed))
        spent += len(shown) + len(closed)
    return Run(events, path, is_written=True)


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
