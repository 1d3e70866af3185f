"""Mistakes of the searches that order OPEN by more than g."""

from __future__ import annotations

from reference.algorithms import Swap, by_cost, by_cost_and_estimate
from reference.mistakes.cost import with_any_bookkeeping
from reference.mistakes.model import Form, Mistake
from reference.search import repeats
from reference.search.engine import Move, Node, Search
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
        "OPEN is ordered by h alone",
        "A* ranks a node by the cost so far plus the estimate of the rest. Your code looks only at "
        "the estimate, so it takes a goal at once however dear the path to it was.",
        "Which part of your priority grows as a path gets longer?",
        {"astar": ordered("S-G 3, S-A, A-G; h A=1", {"rank": h})},
    ),
    Mistake(
        "h-ignored",
        "OPEN is ordered by g alone",
        "The estimate is what steers this search towards the goal. Your code leaves it out, which "
        "makes it uniform-cost search: it expands nodes that it could have spared.",
        "What do you sort OPEN by, and where does the estimate enter it?",
        dict.fromkeys(("astar", "graph-search"), BY_G),
    ),
    Mistake(
        "h-of-parent",
        "A child is ranked by its parent's estimate",
        "A node's priority is its g plus the estimate for its own state. Your code asks for the "
        "estimate of the node being expanded, so all its children get the same one.",
        "Which state do you pass to the heuristic when you add a child?",
        {
            "astar": ordered(
                "S-G 4, S-A, A-G 2, S-B 2, B-G 9; h A=2 B=9",
                {"rank": lambda search, node: node.g + h(search, node.parent)},
            )
        },
    ),
    Mistake(
        "h-accumulated",
        "Estimates are added up along the path",
        "g is the cost of the steps taken, and nothing else. Your code builds on the parent's "
        "g + h, so every estimate on the way stays in the total and long paths look too dear.",
        "From which number do you compute a child's g: its parent's g, or its parent's priority?",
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
        "OPEN is ordered by g + h, not by the f given",
        "General graph search does not know what it is ordering by: the caller says, through f. "
        "Your code computes g + h itself, so it can only ever be A*.",
        "Where is the parameter f called?",
        {"graph-search": ordered("S-A, S-G 3, A-G; h A=1", {"rank": by_cost_and_estimate})},
    ),
    Mistake(
        "no-reopen",
        "A cheaper path to a state in CLOSED is ignored",
        "When OPEN is not ordered by g, a state can be expanded before its cheapest path is known. "
        "Your code drops the cheaper path, so all that lies beyond that state costs too much.",
        "When a child's state is in CLOSED with a higher g, what should become of it?",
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
