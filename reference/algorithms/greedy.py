"""Greedy best-first search.

1. Put the start into OPEN.
2. If OPEN is empty, fail.
3. Move a node of least h from OPEN to CLOSED.
4. If it is a goal, return it.
5. Expand it. Each child whose state is new joins OPEN.
6. Go to step 2.
"""

from reference.algorithms.model import TREE_SEARCH, Algorithm, Promise
from reference.search import repeats
from reference.search.ranks import by_estimate
from reference.search.rules import GoalTest, Repeats, Rules, Ties

GREEDY = Algorithm(
    id="greedy",
    rank=by_estimate,
    inputs=("heuristic",),
    promise=Promise.SOME_PATH,
    rules=Rules(GoalTest.TAKEN, Repeats.ONCE, Ties.ANY),
    habits={
        **TREE_SEARCH,
        # All paths to a state have the same h, so code differs in which one it keeps.
        Repeats.ONCE: (
            {"admit": repeats.first_wins},
            {"admit": repeats.cheapest},
            {"admit": repeats.newest_wins},
            {"admit": repeats.skip_closed, "after_pass": repeats.drop_twins},
        ),
        Repeats.REOPEN: (
            {"admit": repeats.cheapest_reopening},
            {"admit": repeats.cheapest_to_the_last_bit},
        ),
    },
    sound_repeats=(Repeats.ONCE, Repeats.REOPEN, Repeats.PATH),
    tie_rules=tuple(Ties),
    words={
        "takes": "least-h",
        "joins": "anywhere",
        "repeats.once": "greedy",
        "repeats.reopen": "by-cost",
    },
    worked="S-A 4, S-B, A-G 4, B-C, C-G; h A=1 B=2 C=1",
)
