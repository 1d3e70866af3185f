"""The parents and final paths that a search can have found. Where costs tie, there are several."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from reference.check.difference import UNSTATED
from reference.check.run import Entry
from reference.search.engine import Node, Search, same_cost


def agrees(stated: Entry, entry: Entry) -> bool:
    """Whether all that is stated of an entry is true of this one."""
    return (
        stated.state == entry.state
        and (stated.parent is UNSTATED or stated.parent == entry.parent)
        and (stated.g is None or entry.g is None or same_cost(stated.g, entry.g))
    )


def children_of(search: Search, node: Node) -> list[Entry]:
    """All that expanding a node generates, repeats included."""
    moves = search.space.successors(node.state)
    return [Entry(move[0], node.state, search.g_of(node, move)) for move in moves]


def is_child(search: Search, entry: Entry) -> bool:
    """Whether the entry's parent is in CLOSED, and generates it."""
    parent = None if entry.parent is None else search.closed.get(entry.parent)
    if parent is None:
        return False
    state, _, g = entry
    for move in search.space.successors(parent.state):
        if move[0] == state and (g is None or same_cost(g, search.g_of(parent, move))):
            return True
    return False


def has_retaken(search: Search) -> bool:
    """Whether some state was taken twice. CLOSED then knows only the later g of it."""
    return len(search.closed) < len(search.taken)


def is_found_path(search: Search, path: Sequence[str], ties: bool = True) -> bool:
    """Whether it is a goal's own path or, with `ties`, one through parents of equal cost."""
    goals = [goal for goal in search.goals if goal.state == path[-1]]
    if any(goal.path() == list(path) for goal in goals):
        return True
    if not (ties and goals and search.procedure.costs and path[0] == search.space.start):
        return False
    nodes = [*search.closed.values(), *goals]
    links = {(n.state, n.parent.state) for n in nodes if n.parent} | search.equal_parents
    return all((state, parent) in links for parent, state in pairwise(path))
