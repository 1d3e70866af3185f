"""Breadth-first search.

1. Put the start into OPEN. If it is a goal, return it.
2. If OPEN is empty, fail.
3. Move the oldest node from OPEN to CLOSED.
4. Expand it. Each child whose state is new joins the back of OPEN, and points to the node.
5. If a child is a goal, return it. Otherwise go to step 2.
"""

from reference.algorithms.model import TREE_SEARCH, Algorithm, Promise
from reference.search import repeats
from reference.search.ranks import by_depth
from reference.search.rules import GoalTest, Repeats, Rules, Ties

BFS = Algorithm(
    id="bfs",
    rank=by_depth,
    promise=Promise.FEWEST_STEPS,
    rules=Rules(GoalTest.GENERATED, Repeats.ONCE, Ties.EARLIEST),
    habits={
        **TREE_SEARCH,
        Repeats.ONCE: ({"admit": repeats.first_wins},),
        Repeats.REOPEN: ({"admit": repeats.first_wins},),
    },
    partial_filters=(repeats.skip_closed,),
    words={"takes": "oldest", "joins": "back-in-order"},
)
