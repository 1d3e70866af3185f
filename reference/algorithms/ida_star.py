"""Iterative-deepening A*.

1. Set the bound to h of the start.
2. Search depth first. A child whose g + h is over the bound is cut off. If the search finds a goal,
   return it.
3. If it cut nothing off, fail.
4. Raise the bound to the least g + h that was cut off, and go to step 2.
"""

from reference.algorithms.dfs import DFS
from reference.algorithms.model import Algorithm, Promise
from reference.search import bounds, repeats
from reference.search.bounds import WithinBound
from reference.search.ranks import deepest_first
from reference.search.rules import GoalTest, Repeats, Rules, Shown, Ties

IDA_STAR = Algorithm(
    id="ida-star",
    rank=deepest_first,
    inputs=("heuristic",),
    parts={
        "costs": True,
        "shows": Shown.NOTHING,
        "on_start": bounds.first_bound,
        "on_empty": bounds.raise_bound,
    },
    promise=Promise.LEAST_COST,
    rules=Rules(None, Repeats.PATH, Ties.ANY),
    habits={
        Repeats.PATH: tuple(
            {"admit": WithinBound(cuts_repeats=cuts, forgives_rounding=forgives)}
            for forgives in (False, True)
            for cuts in (False, True)
        ),
        Repeats.NONE: tuple(
            {"admit": WithinBound(repeats.keep_all, forgives_rounding=forgives)}
            for forgives in (False, True)
        ),
    },
    goal_tests=(GoalTest.TAKEN, GoalTest.GENERATED),
    sound_repeats=(Repeats.PATH,),
    tie_rules=DFS.tie_rules,
    words={**DFS.words, **dict.fromkeys(("start", "fail", "expand"), "bound")},
    worked="S-A 1, S-B 3, A-B 1, B-G 2; h S=3 A=2 B=2",
)
