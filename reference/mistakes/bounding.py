"""Mistakes of greedy search, and in the bounds of IDA*."""

from __future__ import annotations

from collections.abc import Callable

from reference.algorithms import Swap
from reference.mistakes.model import Form, Mistake
from reference.search import bounds, repeats
from reference.search.bounds import WithinBound
from reference.search.engine import Node, Search
from reference.search.ranks import by_cost_and_estimate


def goals_pass(search: Search, parent: Node, state: str, g: float) -> float:
    return 0 if search.space.is_goal(state) else bounds.estimated_total(search, parent, state, g)


def raising_to(bound: Callable[[Search], float]) -> Swap:
    def on_empty(search: Search) -> None:
        if bounds.cut_off(search):
            bounds.next_round(search, bound(search))

    return {"on_empty": on_empty}


def cutting_by(f: Callable[[Search, Node, str, float], float]) -> tuple[Swap, ...]:
    return tuple({"admit": WithinBound(cuts_repeats=cuts, f=f)} for cuts in (False, True))


def form(example: str, *ways: Swap) -> dict[str, Form]:
    return {"ida-star": Form(example, ways[:1], ways[1:])}


GREEDY_BY_PARENT = Form(
    "S-A, S-B, S-C, A-D, C-E, B-G; h S=2 A=3 B=1 C=3",
    ({"rank": lambda search, node: search.space.heuristic((node.parent or node).state)},),
)

MISTAKES = (
    Mistake(
        "g-counted",
        {
            "greedy": Form(
                "S-A 4, S-B, A-G, B-G; h A=1 B=2",
                ({"rank": by_cost_and_estimate},),
                ({"rank": by_cost_and_estimate, "admit": repeats.cheapest},),
            )
        },
    ),
    Mistake("goal-over-bound", form("S-G 5, S-A, A-G", *cutting_by(goals_pass))),
    Mistake(
        "bound-too-high",
        form("S-G 5, S-A, A-G", raising_to(lambda search: max(bounds.cut_off(search)))),
    ),
    Mistake(
        "bound-plus-one",
        form(
            "S-G 0.75, S-A 0.25, A-G 0.25",
            raising_to(lambda search: bounds.bound_of(search) + 1),
        ),
    ),
    Mistake(
        "bound-on-g",
        form("S-A, S-B 2, A-C, B-G; h A=9", *cutting_by(lambda search, parent, state, g: g)),
    ),
    Mistake(
        "visited-blocks-cheaper",
        form(
            "S-A 2, S-B, S-C 2, B-A 0.5, B-C 0.5, A-G 2, C-G 2; h S=3.5",
            *(
                {"admit": WithinBound(is_new, cuts), "arrange": order}
                for order in (None, reversed)
                for is_new in (repeats.first_wins, repeats.newest_wins)
                for cuts in (False, True)
            ),
        ),
    ),
)
