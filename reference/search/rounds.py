"""The parts that make a bounded depth-first search deepen, round by round."""

from __future__ import annotations

from exercises.message import Message
from reference.search.engine import Search


def was_cut_off(search: Search) -> bool:
    first = search.restarts[-1] if search.restarts else 0
    return any(not node.expanded for node in search.taken[first:])


def next_round(search: Search, levels: int = 1) -> None:
    assert search.limit is not None
    search.limit += levels
    search.restarts.append(len(search.taken))
    search.remark(Message("rules:new-round", limit=search.limit))
    search.closed.clear()
    search.add(search.space.start, None, 0)


def deepen(search: Search) -> None:
    """A limit that comes with the task is that of the last round."""
    last = search.task.limit
    if was_cut_off(search) and (last is None or (search.limit or 0) < last):
        next_round(search)
