"""Russell and Norvig, 4th edition: a frontier, `reached` in place of CLOSED, and ties left open.

Best-first search leaves a stale entry in the frontier, and expands it in its turn. The depth-first
searches keep no `reached`, and test for a cycle when a node is taken.
"""

from dataclasses import replace

from reference.algorithms import ALGORITHMS, BFS, DFS, DFS_UNLIMITED, IDS, Algorithm, Swap
from reference.algorithms.aima3 import AIMA3
from reference.algorithms.model import allowing, varied
from reference.search import repeats
from reference.search.engine import Node, Search
from reference.search.rules import GoalTest, Repeats, Rules, Shown, Ties


def past_limit(search: Search, node: Node) -> bool:
    return search.limit is not None and node.depth > search.limit


WORDS = {"open": "frontier", "second": "reached", "take": "pop"}
KEEPS_STALE: Swap = {"admit": repeats.cheaper_than_reached}
# The pseudocode cuts off where DEPTH(node) > limit; the book's text and code do so at the limit.
AS_PRINTED: Swap = {"admit": repeats.skip_own_path, "cut": past_limit, "goal_test": GoalTest.TAKEN}


def _tree_like(base: Algorithm, **words: str) -> Algorithm:
    rules = Rules(GoalTest.TAKEN, Repeats.PATH, Ties.ANY)
    words = {**WORDS, "second": "none", "repeats.path": "cycle", **words}
    return varied(base, rules, Shown.OPEN, words)


def _best_first(base: Algorithm) -> Algorithm:
    rules = Rules(GoalTest.TAKEN, Repeats.REOPEN, Ties.ANY)
    row = varied(base, rules, Shown.REACHED, {**WORDS, "repeats.reopen": "stale"})
    ways = (KEEPS_STALE, *base.habits[Repeats.REOPEN])
    return replace(row, habits={**base.habits, Repeats.REOPEN: ways})


AIMA4 = {
    "bfs": varied(BFS, BFS.rules, Shown.REACHED, {**WORDS, "repeats.once": "reached"}),
    "dfs": replace(
        _tree_like(DFS, limit="aima4", result="or-one-more"),
        habits={**DFS.habits, Repeats.PATH: (*DFS.habits[Repeats.PATH], AS_PRINTED)},
    ),
    "ids": _tree_like(IDS, fail="tree-rounds"),
    "dfs-unlimited": allowing(
        replace(
            _tree_like(DFS_UNLIMITED, **{"repeats.once": "waiting"}),
            habits=AIMA3["dfs-unlimited"].habits,
        ),
        Repeats.PATH,
        Repeats.ONCE,
    ),
    **{name: _best_first(ALGORITHMS[name]) for name in ("ucs", "astar", "graph-search", "greedy")},
}
