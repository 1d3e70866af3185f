"""OPEN and CLOSED as they stood after each pass, rebuilt from a search's changes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nsmallest
from math import inf

from reference.check.replay import CheckResult
from reference.check.run import Entry, Run, Tables, Taken, entry_of
from reference.search.engine import Node, Search, due
from reference.search.rules import Shown

WIDEST = 60
"""A frame keeps this many entries of a table, and counts the rest."""


@dataclass(frozen=True)
class Frame:
    number: int
    taken: str | None
    """None in frame 0, which shows the tables before the first pass."""
    open: tuple[Entry, ...] | None
    """None where the tables were not shown."""
    closed: tuple[str, ...] | None
    more_open: int = 0
    more_closed: int = 0


def changes(search: Search) -> Iterator[tuple[Node | None, list[Node], list[Node]]]:
    """For pass 0 and each pass after it: the node taken, those that joined OPEN, those dropped."""
    added: dict[int, list[Node]] = defaultdict(list)
    dropped: dict[int, list[Node]] = defaultdict(list)
    taken = search.taken
    for node in search.nodes:
        added[node.born].append(node)
        if node.left is not None and (node.left == 0 or taken[node.left - 1] is not node):
            dropped[node.left].append(node)
    for number, current in enumerate([None, *taken]):
        yield current, added.get(number, []), dropped.get(number, [])


def frames(search: Search, first: int, last: int) -> Iterator[Frame]:
    waiting: set[Node] = set()
    closed: dict[str, None] = {}
    for number, (node, added, dropped) in enumerate(changes(search)):
        if number > last:
            return
        waiting.update(added)
        waiting.difference_update(dropped)
        if node is not None:
            waiting.discard(node)
            closed[node.state] = None
        if search.procedure.shows is Shown.REACHED:
            closed.update(dict.fromkeys(child.state for child in added))
        if number in search.restarts:
            closed.clear()
        if number >= first:
            front = nsmallest(WIDEST, waiting, key=due)
            entries = tuple(entry_of(search, entry) for entry in front)
            recent = tuple(closed)[-WIDEST:]
            more = len(waiting) - len(entries), len(closed) - len(recent)
            yield Frame(number, node.state if node else None, entries, recent, *more)


def seen_frames(result: CheckResult, run: Run, first: int, last: int) -> list[Frame]:
    """The run's own passes. Up to the difference they are numbered as the rules number them."""
    taken: list[str | None] = [None, *(node.state for node in result.search.taken)]
    shown = dict(result.shown)
    rest = run.events[result.position : result.position + 2 * max(0, last - len(taken) + 2)]
    for event in rest:
        number = len(taken) - 1
        if isinstance(event, str):
            taken.append(event)
        elif isinstance(event, Taken):
            taken.append(event.state)
        elif isinstance(event, Tables) and not event.unreadable:
            before = shown.setdefault(number, event)
            # With no expansion since the last tables, a node was taken but not expanded.
            if before is not event:
                gone = _rows(before) - _rows(event)
                taken.append(min(gone, default=("",))[0] or "?")
                shown[number + 1] = event
    numbers = range(first, min(last + 1, len(taken)))
    turns = {state: turn for turn, state in reversed(list(enumerate(taken)))}
    return [_frame(number, taken[number], shown.get(number), turns) for number in numbers]


def _rows(tables: Tables) -> set[tuple[str, str]]:
    return {(str(row[0]), str(row[1:])) for row in tables.open}


def _frame(
    number: int, taken: str | None, tables: Tables | None, turns: dict[str | None, int]
) -> Frame:
    if tables is None:
        return Frame(number, taken, None, None)
    entries = tuple(map(Entry._make, tables.open[:WIDEST]))
    # A set has no order of its own, so CLOSED is shown in the order in which it was taken.
    closed = tuple(sorted(tables.closed, key=lambda state: turns.get(state, inf))[-WIDEST:])
    more = len(tables.open) - len(entries), len(tables.closed) - len(closed)
    return Frame(number, taken, entries, closed, *more)
