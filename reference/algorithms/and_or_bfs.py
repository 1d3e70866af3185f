"""Breadth-first search of an AND/OR tree.

1. Put the start into OPEN. If it is terminal, it is solved.
2. Move the oldest node from OPEN to CLOSED, and expand it. Its children join the back of OPEN.
3. Label terminal children solved, or the node unsolvable if it has no children. Pass the labels
   upward, and remove from OPEN all that lies under a labelled node.
4. If the start is solved, return its solution tree; if it is unsolvable, fail.
5. Go to step 2.
"""

from reference.algorithms.model import Algorithm, Promise, Returns
from reference.search import andor
from reference.search.ranks import by_depth
from reference.search.rules import GoalTest, Repeats, Rules, Ties

AND_OR_BFS = Algorithm(
    id="and-or-bfs",
    rank=by_depth,
    inputs=("is_and",),
    parts={"after_pass": andor.Labelling(), "answer": andor.TREE},
    promise=Promise.SOLUTION_TREE,
    returns=Returns.TREE,
    # A terminal node is labelled and never taken, so the engine's own goal test ends nothing.
    rules=Rules(GoalTest.TAKEN, Repeats.NONE, Ties.EARLIEST),
    habits={Repeats.NONE: ({},)},
    goal_tests=(GoalTest.TAKEN,),
    sound_repeats=(Repeats.NONE,),
    words={
        "takes": "oldest",
        "joins": "back-in-order",
        **dict.fromkeys(("start", "fail", "goal", "repeats"), "and-or"),
    },
    kind="and-or",
    worked="S-A, S-B, A-C, A-D, B-E, B-F, E-G; and A B; goal F G",
)
