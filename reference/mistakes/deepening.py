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
        "The limit is raised although nothing was cut off",
        "A round that cuts no node off has seen all that can be reached, and a deeper one would "
        "only repeat it. Your code goes on, so with no path it does not stop when it should.",
        "How does a round tell 'no goal this near' from 'no goal at all'?",
        {"ids": Form("S-A", ({"on_empty": rounds.next_round},))},
    ),
    Mistake(
        "closed-kept",
        "CLOSED is kept from one round to the next",
        "Each round searches afresh, and must pass through the states of the last one to get any "
        "deeper. Your code skips them as repeats.",
        "What does CLOSED hold when the second round begins?",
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
        "Only the last node decides whether there is another round",
        "One node cut off anywhere in a round calls for a deeper one. Your code overwrites that "
        "fact on each pass, so it gives up when the last branch happens to be short.",
        "Once your flag for a cut-off is set, can a later pass of the same round clear it?",
        {"ids": Form("S-A, S-B, S-C, B-D, D-G", ({"on_empty": if_last_was_cut_off},))},
    ),
    Mistake(
        "limit-skips",
        "The limit grows by more than 1",
        "The first path found has the fewest steps only because every smaller limit has failed. "
        "Your code leaves limits out, so it can return a longer path.",
        "Which limits do your first three rounds use?",
        {"ids": Form("S-A, A-B, B-C, C-G", ({"on_empty": two_deeper},))},
    ),
)
