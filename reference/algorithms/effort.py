"""How much work a right solution may need on a task."""

from __future__ import annotations

from reference.algorithms import BFS, Algorithm, Promise, Returns, procedures
from reference.search.engine import Procedure, Search
from reference.search.rules import Rules, Ties
from reference.search.space import SearchTask, Space

MOST_NODES = 600_000
MOST_NODES_OF_VARIANTS = 60_000
SUCCESSORS_PER_NODE = 10
"""Repeats that are dropped at once take time too, though no room."""


class _Goalless:
    def __init__(self, space: Space) -> None:
        self.start = space.start
        self.successors = space.successors
        self.heuristic = space.heuristic

    def is_goal(self, state: str) -> bool:
        return False


def _without_goals(task: SearchTask) -> SearchTask:
    return SearchTask(_Goalless(task.space), task.limit)


def finished(procedure: Procedure, task: SearchTask, most: int = MOST_NODES) -> Search | None:
    """The search run to its end, or None if it grows past `most` nodes first."""
    search = Search(procedure, task)
    while (node := search.first()) is not None:
        if len(search.nodes) > most or search.generated > most * SUCCESSORS_PER_NODE:
            return None
        search.take(node)
    return search


def effort(algorithm: Algorithm, rules: Rules, task: SearchTask) -> int | None:
    """The most nodes that a legal run generates, or None if the canonical one is too large."""
    canonical, *variants = procedures(algorithm, rules)
    if algorithm.returns is Returns.TREE:  # in some order, all of the tree may be needed
        return Search(procedures(BFS, BFS.rules)[0], _without_goals(task)).run().generated
    if rules.ties is Ties.ANY and algorithm.promise is Promise.FEWEST_STEPS:
        # In whatever order, such a search goes no further than a level below the nearest goal.
        if (search := finished(canonical, task)) is None:
            return None
        task = SearchTask(task.space, search.goals[0].depth + 1 if search.goals else None)
    if rules.ties is Ties.ANY and not algorithm.has_costs:
        # With siblings in any order, the goal may be the very last thing found.
        task = _without_goals(task)
    if (search := finished(canonical, task)) is None:
        return None
    others = (finished(variant, task, MOST_NODES_OF_VARIANTS) for variant in variants)
    return max(each.generated for each in (search, *others) if each)
