"""Mistakes of the searches that order OPEN by more than g."""

from __future__ import annotations

from reference.algorithms import Swap
from reference.mistakes.cost import with_any_bookkeeping
from reference.mistakes.model import Form, Mistake
from reference.search import repeats
from reference.search.engine import Move, Node, Search
from reference.search.ranks import by_cost, by_cost_and_estimate
from reference.search.rules import Repeats


def h(search: Search, node: Node | None) -> float:
    return 0 if node is None else search.space.heuristic(node.state)


def with_every_estimate(search: Search, node: Node) -> float:
    return node.g + sum(h(search, step) for step in node.lineage())


def f_as_g(search: Search, parent: Node, move: Move) -> float:
    return parent.g + move[2] + search.space.heuristic(move[0])


def redirect_only(search: Search, parent: Node, state: str, g: float) -> bool:
    if (old := search.closed.get(state)) is not None and g < old.g:
        old.g, old.parent, search.is_rewired = g, parent, True
    return repeats.cheapest(search, parent, state, g)


def ordered(example: str, way: Swap, *rarer: Swap) -> Form:
    return Form(example, (way,), with_any_bookkeeping(way, *rarer))


BY_G = ordered("S-A, S-B 2, B-G, A-G 9; h A=9", {"rank": by_cost})

MISTAKES = (
    Mistake(
        "greedy",
        {"astar": ordered("S-G 3, S-A, A-G; h A=1", {"rank": h})},
    ),
    Mistake(
        "h-ignored",
        dict.fromkeys(("astar", "graph-search"), BY_G),
    ),
    Mistake(
        "h-of-parent",
        {
            "astar": ordered(
                "S-G 4, S-A, A-G 2, S-B 2, B-G 9; h A=2 B=9",
                {"rank": lambda search, node: node.g + h(search, node.parent)},
            )
        },
    ),
    Mistake(
        "h-accumulated",
        {
            "astar": ordered(
                "S-G 4, S-A, A-B, B-G; h A=2 B=1",
                {"rank": with_every_estimate},
                {"step": f_as_g, "rank": by_cost},
                {"step": lambda search, parent, move: parent.g + h(search, parent) + move[2]},
            )
        },
    ),
    Mistake(
        "f-ignored",
        {"graph-search": ordered("S-A, S-G 3, A-G; h A=1", {"rank": by_cost_and_estimate})},
    ),
    Mistake(
        "no-reopen",
        dict.fromkeys(
            ("astar", "graph-search"),
            Form(
                "S-A, A-B, S-B 3, B-G 12; h A=4",
                ({"admit": repeats.cheapest},),
                ({"admit": redirect_only},),
            ),
        ),
        applies=lambda rules: rules.repeats is Repeats.REOPEN,
    ),
)
