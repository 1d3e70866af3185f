"""Iterative deepening.

1. Set the limit to 0, or to 1.
2. Search depth first, down to the limit. If that finds a goal, return it.
3. If it cut no node off, fail.
4. Raise the limit by 1, empty CLOSED, and go to step 2.
"""

from dataclasses import replace

from reference.algorithms.dfs import DFS
from reference.algorithms.model import Promise, Swap
from reference.search import rounds
from reference.search.rules import Repeats

ENDINGS: tuple[Swap, ...] = ({}, {"on_empty": rounds.deepen_for_repeats_too})

IDS = replace(
    DFS,
    id="ids",
    inputs=(),
    parts={"on_empty": rounds.deepen},
    promise=Promise.FEWEST_STEPS,
    habits={
        rule: tuple(
            {**way, **ending, "first_limit": first}
            for ending in (ENDINGS[:1] if rule is Repeats.NONE else ENDINGS)
            for way in ways
            for first in (0, 1)
        )
        for rule, ways in DFS.habits.items()
    },
    sound_repeats=(Repeats.PATH, Repeats.REOPEN),
    words={**DFS.words, "start": "rounds", "fail": "rounds", "limit": "rounds"},
)
