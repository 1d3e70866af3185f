"""How much work a right solution may need on a task."""

from __future__ import annotations

from reference.algorithms import BFS, Algorithm, Promise, Returns, procedures
from reference.search.engine import Search
from reference.search.rules import Rules, Ties
from reference.search.space import SearchTask, Space

MOST_PASSES = 1_000_000
MOST_PASSES_OF_VARIANTS = 20_000


class _Goalless:
    def __init__(self, space: Space) -> None:
        self.start = space.start
        self.successors = space.successors
        self.heuristic = space.heuristic

    def is_goal(self, state: str) -> bool:
        return False


def _without_goals(task: SearchTask) -> SearchTask:
    return SearchTask(_Goalless(task.space), task.limit)


def effort(algorithm: Algorithm, rules: Rules, task: SearchTask) -> int | None:
    """The most nodes that a legal run generates, or None if the canonical one does not end."""
    canonical, *variants = procedures(algorithm, rules)
    if algorithm.returns is Returns.TREE:  # in some order, all of the tree may be needed
        return Search(procedures(BFS, BFS.rules)[0], _without_goals(task)).run().generated
    if rules.ties is Ties.ANY and algorithm.promise is Promise.FEWEST_STEPS:
        # In whatever order, such a search goes no further than a level below the nearest goal.
        if not (search := Search(canonical, task).run(MOST_PASSES)).is_over:
            return None
        task = SearchTask(task.space, search.goals[0].depth + 1 if search.goals else None)
    if rules.ties is Ties.ANY and not algorithm.has_costs:
        # With siblings in any order, the goal may be the very last thing found.
        task = _without_goals(task)
    search = Search(canonical, task).run(MOST_PASSES)
    if not search.is_over:
        return None
    others = (Search(variant, task).run(MOST_PASSES_OF_VARIANTS) for variant in variants)
    return max([search.generated, *(other.generated for other in others if other.is_over)])
