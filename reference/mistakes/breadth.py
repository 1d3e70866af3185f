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


def overwrite_parent_and_keep(search: Search, parent: Node, state: str, g: float) -> bool:
    """The second entry for a state joins OPEN too."""
    return overwrite_parent(search, parent, state, g) or state not in search.closed


MISTAKES = (
    Mistake(
        "siblings-reversed",
        {"bfs": Form("S-A, S-B", ({"arrange": reversed},), ({"arrange": distinct_reversed},))},
    ),
    Mistake(
        "parent-overwritten",
        {"bfs": Form("S-A, S-B, A-B, B-G", ({"admit": overwrite_parent},))},
        applies=where_states_are_expanded_once,
    ),
)
