"""Russell and Norvig, 3rd edition: a frontier, an explored set, and ties left open.

Depth-limited search is recursive, and drops no repeats. The other searches drop a child whose
state is explored, so that A* never reopens one.
"""

from dataclasses import replace

from reference.algorithms import ALGORITHMS, BFS, DFS, DFS_UNLIMITED, IDS, Algorithm, Promise
from reference.algorithms.model import allowing, varied
from reference.search import repeats
from reference.search.rules import GoalTest, Repeats, Rules, Shown, Ties

WORDS = {"open": "frontier", "second": "explored"}
MARKED_WHEN_GENERATED = {"admit": repeats.first_wins}


def _recursive(base: Algorithm, **words: str) -> Algorithm:
    recursive = varied(
        base,
        Rules(GoalTest.TAKEN, None, Ties.ANY),
        Shown.NOTHING,
        {
            **WORDS,
            **dict.fromkeys(("form", "start", "expand", "limit", "again"), "recursive"),
            "repeats.any": "tree-search",
            **words,
        },
    )
    return allowing(recursive, Repeats.NONE, *base.sound_repeats)


def _best_first(base: Algorithm) -> Algorithm:
    row = varied(base, Rules(GoalTest.TAKEN, Repeats.ONCE, Ties.ANY), Shown.CLOSED, WORDS)
    if base.rules.repeats is Repeats.ONCE:
        return row
    words = {**row.words, "repeats.any": "aima3"}
    if base.promise is Promise.LEAST_COST:
        words["result"] = "if-consistent"
    return allowing(replace(row, words=words), Repeats.ONCE, Repeats.REOPEN)


AIMA3 = {
    "bfs": varied(BFS, BFS.rules, Shown.CLOSED, WORDS),
    "dfs": _recursive(DFS),
    "ids": _recursive(IDS, start="recursive-rounds"),
    "dfs-unlimited": replace(
        varied(
            DFS_UNLIMITED,
            Rules(GoalTest.TAKEN, Repeats.ONCE, Ties.ANY),
            Shown.CLOSED,
            {**WORDS, "repeats.once": "waiting"},
        ),
        habits={**DFS.habits, Repeats.ONCE: (MARKED_WHEN_GENERATED, *DFS.habits[Repeats.ONCE])},
    ),
    **{name: _best_first(ALGORITHMS[name]) for name in ("ucs", "astar", "graph-search", "greedy")},
}
