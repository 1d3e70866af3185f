"""Uniform-cost search.

1. Put the start into OPEN, with g = 0.
2. If OPEN is empty, fail.
3. Move a node of least g from OPEN to CLOSED. Among equals take a goal, if there is one.
4. If it is a goal, return it.
5. Expand it. A child's g is the node's g plus the step cost. A child joins OPEN if its state is
   new, or replaces the waiting entry if it is cheaper.
6. Go to step 2.
"""

from reference.algorithms.model import TREE_SEARCH, Algorithm, Promise, Swap
from reference.search import repeats
from reference.search.ranks import by_cost
from reference.search.rules import GoalTest, Repeats, Rules, Ties

# Code differs in where an entry stands among equals once its path has been replaced.
KEEPS_PLACE: Swap = {}
GOES_LAST: Swap = {"inherits_age": False}
NEWER_WINS: Swap = {"inherits_age": False, "admit": repeats.cheapest_or_newer}
PLACES = (KEEPS_PLACE, GOES_LAST, NEWER_WINS)

UCS = Algorithm(
    id="ucs",
    rank=by_cost,
    parts={"costs": True},
    promise=Promise.LEAST_COST,
    rules=Rules(GoalTest.TAKEN, Repeats.ONCE, Ties.GOAL_FIRST),
    habits={
        **TREE_SEARCH,
        Repeats.ONCE: tuple({"admit": repeats.cheapest, **place} for place in PLACES),
        Repeats.REOPEN: tuple({"admit": repeats.cheapest_reopening, **place} for place in PLACES),
    },
    goal_tests=(GoalTest.TAKEN,),
    tie_rules=tuple(Ties),
    partial_filters=(repeats.skip_closed, repeats.improves),
    words={"takes": "least-g", "joins": "with-g"},
)
