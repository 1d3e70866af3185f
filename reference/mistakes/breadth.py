"""Mistakes of breadth-first search."""

from __future__ import annotations

from reference.mistakes.model import Form, Mistake, where_states_are_expanded_once
from reference.search import repeats
from reference.search.engine import Move, Node, Search


def distinct_reversed(moves: list[Move]) -> list[Move]:
    """Repeats among the children are dropped before the rest are turned round."""
    return list({move[0]: move for move in moves}.values())[::-1]


def overwrite_parent(search: Search, parent: Node, state: str, g: float) -> bool:
    for old in search.open.get(state, ()):
        old.parent = parent
    return repeats.first_wins(search, parent, state, g)


MISTAKES = (
    Mistake(
        "siblings-reversed",
        "Children join OPEN last first",
        "Children join the back of OPEN in the order that successors gives them. In your code the "
        "last of them is taken before the first.",
        "If successors gives A and then B, which of them is nearer the front of your OPEN?",
        {"bfs": Form("S-A, S-B", ({"arrange": reversed},), ({"arrange": distinct_reversed},))},
    ),
    Mistake(
        "parent-overwritten",
        "A waiting state gets a new parent",
        "The first path that breadth-first search finds to a state has the fewest steps. Your code "
        "replaces its parent on meeting the state again, which can make the path longer.",
        "Should the parent be recorded before or after you check that the state is new?",
        {"bfs": Form("S-A, S-B, A-B, B-G", ({"admit": overwrite_parent},))},
        applies=where_states_are_expanded_once,
    ),
)
