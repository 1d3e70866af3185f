"""The classic OPEN and CLOSED steps as they are printed: no repeat is dropped.

Dropping repeats is right too. The classic A* and graph search do look for them, so they stay.
"""

from dataclasses import replace

from reference.algorithms import ALGORITHMS, Algorithm
from reference.algorithms.model import allowing
from reference.search.rules import Repeats


def _as_printed(base: Algorithm) -> Algorithm:
    words = {**base.words, "repeats.any": "tree-search"}
    return allowing(replace(base, words=words), Repeats.NONE, *base.sound_repeats)


TREE_SEARCH = {
    name: _as_printed(ALGORITHMS[name]) for name in ("bfs", "dfs", "dfs-unlimited", "ucs")
}
