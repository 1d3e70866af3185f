"""Mistakes in the rounds of iterative deepening."""

from __future__ import annotations

from reference.mistakes.model import Form, Mistake
from reference.search import repeats, rounds
from reference.search.engine import Node, Search


def keeping_closed(search: Search) -> None:
    closed = dict(search.closed)
    rounds.deepen(search)
    search.closed.update(closed)


def unless_expanded_before(search: Search, parent: Node, state: str, g: float) -> bool:
    return not any(node.expanded and node.state == state for node in search.taken)


def if_last_was_cut_off(search: Search) -> None:
    if not search.taken[-1].expanded:
        rounds.next_round(search)


def two_deeper(search: Search) -> None:
    if rounds.was_cut_off(search):
        rounds.next_round(search, levels=2)


KEPT = {"on_empty": keeping_closed}

MISTAKES = (
    Mistake(
        "never-stops",
        {"ids": Form("S-A", ({"on_empty": rounds.next_round},))},
    ),
    Mistake(
        "closed-kept",
        {
            "ids": Form(
                "S-A, A-B, B-G",
                ({**KEPT, "admit": repeats.skip_closed},),
                ({**KEPT, "admit": repeats.newest_wins}, {"admit": unless_expanded_before}),
            )
        },
    ),
    Mistake(
        "cutoff-forgotten",
        {"ids": Form("S-A, S-B, S-C, B-D, D-G", ({"on_empty": if_last_was_cut_off},))},
    ),
    Mistake(
        "limit-skips",
        {"ids": Form("S-A, A-B, B-C, C-G", ({"on_empty": two_deeper},))},
    ),
)
