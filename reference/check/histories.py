"""Leads the engine through a table worked by hand, errors included."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from exercises.problems.graph import Graph
from reference.check.difference import UNSTATED
from reference.check.paths import agrees
from reference.check.run import Entry, Tables
from reference.check.superseded import Superseded
from reference.check.tables import match_open
from reference.search.engine import Node, Procedure, Search
from reference.search.ranks import by_depth, deepest_first
from reference.search.rules import GoalTest
from reference.search.space import SearchTask

# Order by place in the queue or stack. Order by depth fails once a node is taken out of turn.
BY_POSITION: dict[object, Callable[[Search, Node], float]] = {
    by_depth: lambda search, node: node.born,
    deepest_first: lambda search, node: -node.born,
}


class WorkedPass(NamedTuple):
    take: Entry | None
    open: tuple[Entry, ...] | None = None
    closed: tuple[str, ...] | None = None
    """What the student wrote, if it is to replace the engine's tables after the pass."""


History = tuple[WorkedPass, ...]


def may_skip(search: Search, state: str, shown: Sequence[Entry]) -> bool:
    """Whether a row may pass over this state. The entry may outlast every node that waits."""
    return not search.goals and state in search.closed and any(e.state == state for e in shown)


def full_entry(node: Node) -> Entry:
    return Entry(node.state, node.parent.state if node.parent else None, node.g)


def is_alike(written: Entry, other: Entry) -> bool:
    return agrees(written._replace(parent=UNSTATED), other)


def _entry_for(search: Search, entry: Entry) -> Node:
    """The waiting node, or a new one if the entry was superseded."""
    waiting = (node for node in search.waiting() if full_entry(node) == entry)
    return next(waiting, None) or _add(search, entry)


def _add(search: Search, entry: Entry) -> Node:
    parent = next((node for node in search.taken[::-1] if node.state == entry.parent), None)
    return search.add(entry.state, parent, entry.g or 0)


def _adopt_open(search: Search, written: Sequence[Entry]) -> None:
    """Make OPEN what the student wrote. A new entry's parent is the likeliest one."""
    missing, extra = match_open(search, Tables(written, ()))
    for node in missing:
        if not any(entry.state == node.state and entry.g is None for entry in extra):
            search.drop(node)
    space, superseded = search.space, Superseded(search)
    for entry in extra:
        if entry.state in search.open or (entry.state in search.closed and search.procedure.costs):
            continue
        origins = superseded.entries(entry.state)[::-1]
        origins.sort(key=lambda other: not is_alike(entry, other))
        # An edge may have been misread, but the goal is not reached by inventing one.
        if not origins and isinstance(space, Graph) and not space.is_goal(entry.state):
            origins = [Entry(entry.state, search.taken[-1].state if search.taken else None, 0)]
        if origins:
            _add(search, origins[0] if entry.g is None else origins[0]._replace(g=entry.g))
    if search.procedure.goal_test is GoalTest.GENERATED:
        search.goals = [node for node in search.waiting() if space.is_goal(node.state)]
        search.is_over = bool(search.goals)


def search_after(procedure: Procedure, task: SearchTask, history: History) -> Search:
    search = Search(procedure, task)
    for worked in history:
        if worked.take is not None:
            search.first()  # this begins the next round, if one is due
            search.take(_entry_for(search, worked.take))
        if worked.open is not None:
            _adopt_open(search, worked.open)
        if worked.closed is not None:
            known = {node.state: node for node in search.nodes} | search.closed
            search.closed = {state: known[state] for state in worked.closed if state in known}
    return search
