"""Every textbook's form of each search, and the other forms that keep its promise.

Code must keep to one form in every case. A depth-first search may be recursive, and so its tables
are not read.
"""

from dataclasses import replace

from reference.algorithms import ALGORITHMS, Algorithm, Returns
from reference.algorithms.aima3 import AIMA3
from reference.algorithms.aima4 import AIMA4
from reference.algorithms.model import Filter, allowing, varied
from reference.algorithms.tree_search import TREE_SEARCH
from reference.search import repeats
from reference.search.ranks import deepest_first
from reference.search.rules import Rules, Shown, Ties

BY_COST = (
    repeats.skip_closed,
    repeats.improves,
    repeats.cheaper_than_waiting,
    repeats.cheaper_than_generated,
)
PARTIAL_FILTERS: dict[str, tuple[Filter, ...]] = {
    "bfs": (
        repeats.skip_closed,
        repeats.skip_known_before_pass,
        repeats.skip_waiting,
        repeats.start_again,
    ),
    "dfs-unlimited": (repeats.skip_closed, repeats.skip_known_before_pass),
    "ucs": BY_COST,
    "astar": BY_COST,
    "graph-search": BY_COST,
}
"""Ways to drop only some of the repeats."""
WORDS = {
    "bfs": {"takes": "shallowest", "joins": "back"},
    "dfs": {"limit": "aima4", "result": "or-one-more"},
    "astar": {"result": "if-consistent"},
}


def _in_any_form(name: str, base: Algorithm) -> Algorithm:
    rows = [base, *(book[name] for book in (TREE_SEARCH, AIMA3, AIMA4) if name in book)]
    habits = {rule: list(ways) for rule, ways in base.habits.items()}
    for row in rows:
        for rule, ways in row.habits.items():
            habits[rule] += [way for way in ways if way not in habits[rule]]
    shown = Shown.NOTHING if base.rank is deepest_first else Shown.OPEN
    words = {"second": "free", "repeats.any": "free", **WORDS.get(name, {})}
    free = replace(
        varied(base, Rules(None, None, Ties.ANY), shown, words),
        habits={rule: tuple(ways) for rule, ways in habits.items()},
        tie_rules=base.tie_rules if base.tie_rules[1:] else (Ties.ANY, *base.tie_rules),
        partial_filters=PARTIAL_FILTERS.get(name, ()),
    )
    usual = [base.rules.repeats] if base.rules.repeats else []
    return allowing(free, *usual, *(rule for row in rows for rule in row.sound_repeats))


ANY_FORM = {
    name: _in_any_form(name, row)
    for name, row in ALGORITHMS.items()
    if row.returns is Returns.NODE and row.shows is not Shown.NOTHING
}
