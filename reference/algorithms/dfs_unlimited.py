"""Depth-first search with no limit.

1. Put the start into OPEN. If it is a goal, return it.
2. If OPEN is empty, fail.
3. Move a deepest node from OPEN to CLOSED.
4. Expand it. Each child whose state is not in CLOSED joins the front of OPEN.
5. If a child is a goal, return it. Otherwise go to step 2.
"""

from dataclasses import replace

from reference.algorithms.dfs import DFS
from reference.algorithms.model import Promise
from reference.search.rules import GoalTest, Repeats, Rules, Ties

DFS_UNLIMITED = replace(
    DFS,
    id="dfs-unlimited",
    inputs=(),
    promise=Promise.SOME_PATH,
    rules=Rules(GoalTest.GENERATED, Repeats.ONCE, Ties.ANY),
    sound_repeats=(Repeats.ONCE, Repeats.PATH),
)
