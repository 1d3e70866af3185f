"""The searches as Berkeley's CS188 project sets them: no tables, and actions for an answer.

Every choice that keeps the result right is free, but states are remembered, as its handout asks.
"""

from __future__ import annotations

from dataclasses import replace

from reference.algorithms import ALGORITHMS, ASTAR, BFS, DFS_UNLIMITED, UCS, Algorithm, Returns
from reference.search.actions import ACTIONS
from reference.search.rules import Repeats, Rules, Ties

WORDS = dict.fromkeys(("start", "fail", "closed"), "cs188")


def _as_set(base: Algorithm, name: str, *repeats: Repeats, **words: str) -> Algorithm:
    goal_test = None if base.goal_tests[1:] else base.goal_tests[0]
    return replace(
        base,
        id=f"cs188-{name}",
        returns=Returns.ACTIONS,
        rules=Rules(goal_test, None if repeats[1:] else repeats[0], Ties.ANY),
        goal_tests=base.goal_tests[::-1],  # when taken is the usual way here
        sound_repeats=repeats,
        parts={**base.parts, "answer": ACTIONS},
        words={**base.words, **WORDS, "title": base.id, **words},
    )


CS188 = {
    "dfs": _as_set(DFS_UNLIMITED, "dfs", Repeats.ONCE, Repeats.PATH, title="dfs.unbounded"),
    "bfs": replace(
        _as_set(BFS, "bfs", Repeats.ONCE, takes="shallowest", joins="back"),
        tie_rules=(Ties.ANY, Ties.EARLIEST),
    ),
    "ucs": _as_set(UCS, "ucs", Repeats.ONCE),
    "astar": _as_set(ASTAR, "astar", Repeats.REOPEN, Repeats.ONCE, result="if-consistent"),
}
EVERY_ALGORITHM = {row.id: row for row in (*ALGORITHMS.values(), *CS188.values())}
