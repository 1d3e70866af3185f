"""General graph search: A*'s steps, with OPEN ordered by whatever evaluation f is given.

1. Put the start into OPEN, with g = 0.
2. If OPEN is empty, fail.
3. Move a node of least f from OPEN to CLOSED.
4. If it is a goal, return it.
5. Expand it. A new state joins OPEN. A known one is redirected if this path is cheaper.
6. Go to step 2.
"""

from dataclasses import replace

from reference.algorithms.astar import ASTAR
from reference.algorithms.model import Promise
from reference.search.ranks import by_evaluation
from reference.search.rules import Repeats

GRAPH_SEARCH = replace(
    ASTAR,
    id="graph-search",
    rank=by_evaluation,
    inputs=("f",),
    promise=Promise.SOME_PATH,
    sound_repeats=(Repeats.REOPEN, Repeats.ONCE, Repeats.PATH),
    words={**ASTAR.words, "takes": "least-f"},
    worked="S-A 1, S-B 3, A-B 1, B-G 3; h A=1",
)
