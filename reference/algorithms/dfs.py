"""Depth-first search with a depth limit.

1. Put the start into OPEN. If it is a goal, return it.
2. If OPEN is empty, fail.
3. Move a deepest node from OPEN to CLOSED.
4. If its depth is the limit, go to step 2.
5. Expand it. Each child that is not on its own path joins the front of OPEN.
6. If a child is a goal, return it. Otherwise go to step 2.

A state first met near the limit may be met again higher up, so expanding each state only once
would miss paths.
"""

from reference.algorithms.model import TREE_SEARCH, Algorithm, Promise
from reference.search import repeats
from reference.search.ranks import deepest_first
from reference.search.rules import GoalTest, Repeats, Rules, Ties

DFS = Algorithm(
    id="dfs",
    rank=deepest_first,
    inputs=("limit",),
    promise=Promise.WITHIN_LIMIT,
    rules=Rules(GoalTest.GENERATED, Repeats.PATH, Ties.ANY),
    habits={
        **TREE_SEARCH,
        Repeats.ONCE: (
            {"admit": repeats.newest_wins},
            {"admit": repeats.skip_expanded, "after_pass": repeats.drop_twins},
        ),
        Repeats.REOPEN: (
            {"admit": repeats.shallower_than_taken},
            {"admit": repeats.shallower_than_generated},
        ),
    },
    sound_repeats=(Repeats.PATH, Repeats.NONE, Repeats.PARENT, Repeats.REOPEN),
    tie_rules=(Ties.ANY, Ties.EARLIEST, Ties.LATEST),
    words={"takes": "deepest", "joins": "front"},
)
