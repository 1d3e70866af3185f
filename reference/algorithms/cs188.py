"""The searches as Berkeley's CS188 project sets them: no tables, and actions for an answer.

Every choice that keeps the result right is free, but states are remembered, as its handout asks.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from reference.algorithms import ALGORITHMS, ASTAR, BFS, DFS_UNLIMITED, UCS, Algorithm, Returns
from reference.search.actions import ACTIONS
from reference.search.rules import Repeats, Rules, Ties

WORDS = {
    "start": "If the start is a goal, return an empty list.",
    "fail": "Go on until OPEN, the fringe, is empty.",
    "closed": "A state counts as expanded once its successors have been asked for.",
}


def _as_set(
    base: Algorithm, name: str, function: str, repeats: tuple[Repeats, ...], **changes: Any
) -> Algorithm:
    goal_test = None if base.goal_tests[1:] else base.goal_tests[0]
    result = f"The result is the list of actions along {base.promise.value}."
    return replace(
        base,
        id=f"cs188-{name}",
        function=function,
        interface=changes.pop("interface", "cs188"),
        returns=Returns.ACTIONS,
        rules=Rules(goal_test, None if repeats[1:] else repeats[0], Ties.ANY),
        goal_tests=base.goal_tests[::-1],  # when taken is the usual way here
        sound_repeats=repeats,
        parts={**base.parts, "answer": ACTIONS},
        words={**WORDS, "result": result},
        **changes,
    )


CS188 = {
    "dfs": _as_set(
        DFS_UNLIMITED,
        "dfs",
        "depthFirstSearch",
        (Repeats.ONCE, Repeats.PATH),
        title="Depth-first search",
    ),
    "bfs": _as_set(
        BFS,
        "bfs",
        "breadthFirstSearch",
        (Repeats.ONCE,),
        takes="a shallowest node",
        joins="its children join the back of OPEN",
        tie_rules=(Ties.ANY, Ties.EARLIEST),
    ),
    "ucs": _as_set(UCS, "ucs", "uniformCostSearch", (Repeats.ONCE,)),
    "astar": _as_set(
        ASTAR, "astar", "aStarSearch", (Repeats.REOPEN, Repeats.ONCE), interface="cs188-informed"
    ),
}

EVERY_ALGORITHM = {row.id: row for row in (*ALGORITHMS.values(), *CS188.values())}
