"""A* search.

1. Put the start into OPEN, with g = 0.
2. If OPEN is empty, fail.
3. Move a node of least g + h from OPEN to CLOSED.
4. If it is a goal, return it.
5. Expand it. A child joins OPEN if its state is new, or if it is the cheapest path to that state
   so far. A state in CLOSED is then reopened, or hands the saving on to its own children.
6. Go to step 2.
"""

from dataclasses import replace

from reference.algorithms.ucs import UCS
from reference.search import repeats
from reference.search.ranks import by_cost_and_estimate
from reference.search.rules import GoalTest, Repeats, Rules, Ties

ASTAR = replace(
    UCS,
    id="astar",
    rank=by_cost_and_estimate,
    inputs=("heuristic",),
    rules=Rules(GoalTest.TAKEN, Repeats.REOPEN, Ties.ANY),
    habits={
        **UCS.habits,
        Repeats.REOPEN: (
            *UCS.habits[Repeats.REOPEN],
            {"admit": repeats.cheapest_propagating},
            {"admit": repeats.cheapest_to_the_last_bit},
        ),
    },
    sound_repeats=(Repeats.REOPEN, Repeats.PATH, Repeats.NONE, Repeats.PARENT),
    partial_filters=(),
    words={**UCS.words, "takes": "least-g-plus-h"},
    worked="S-A 1, S-B 3, A-B 1, B-G 3; h A=4",
)
