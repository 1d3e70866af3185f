"""Depth-first search of an AND/OR tree, with a depth limit.

1. Put the start into OPEN. If it is terminal, it is solved.
2. Move a deepest node from OPEN to CLOSED. If its depth is the limit, it is unsolvable. Otherwise
   expand it: its children join the front of OPEN.
3. Label, pass the labels upward and prune OPEN, as the breadth-first search does.
4. If the start is solved, return its solution tree; if it is unsolvable, fail.
5. Go to step 2.
"""

from dataclasses import replace

from reference.algorithms.and_or_bfs import AND_OR_BFS
from reference.algorithms.dfs import DFS
from reference.search import andor
from reference.search.ranks import deepest_first
from reference.search.rules import Repeats, Ties

AND_OR_DFS = replace(
    AND_OR_BFS,
    id="and-or-dfs",
    rank=deepest_first,
    inputs=("is_and", "limit"),
    rules=replace(AND_OR_BFS.rules, ties=Ties.ANY),
    habits={Repeats.NONE: ({}, {"after_pass": andor.Labelling(foresees_limit=True)})},
    tie_rules=DFS.tie_rules,
    words={**AND_OR_BFS.words, **DFS.words, "limit": "and-or"},
    worked="S-A, S-B, A-C, C-D, B-F, B-G; and B; goal D F G",
)
