"""Mistakes of uniform-cost search."""

from __future__ import annotations

from dataclasses import replace

from reference.algorithms import Swap
from reference.mistakes.model import Form, Mistake, rare, where_states_are_expanded_once
from reference.search import repeats
from reference.search.engine import Crash, Move, Node, Search
from reference.search.ranks import by_depth
from reference.search.rules import GoalTest, Ties


def with_any_bookkeeping(*swaps: Swap) -> tuple[Swap, ...]:
    """Under a wrong order, ways of handling repeats that are otherwise alike come apart."""
    styles: tuple[Swap, ...] = (
        {},
        {"admit": repeats.skip_closed, "after_pass": repeats.drop_twins},
        {"admit": repeats.improves, "after_pass": repeats.drop_twins},
        {"admit": repeats.cheapest_reopening},
        {"admit": repeats.first_wins},
    )
    return tuple({**swap, **style, "ties": Ties.ANY} for swap in swaps for style in styles)


def misordered(
    example: str, *swaps: Swap, rarer: tuple[Swap, ...] = (), traced: tuple[Swap, ...] = ()
) -> dict[str, Form]:
    rarer_ways = with_any_bookkeeping(*swaps, *rarer)
    return {"ucs": Form(example, swaps, rarer_ways, with_any_bookkeeping(*traced))}


def lower_g_only(search: Search, parent: Node, state: str, g: float) -> bool:
    old = search.open.get(state, [None])[0]
    if old is not None and g < old.g:
        search.replace(old)
        search.add(state, old.parent, g)
    return old is None and state not in search.closed


def replace_always(search: Search, parent: Node, state: str, g: float) -> bool:
    if state in search.open:
        search.replace(search.open[state][0])
    return state not in search.closed


def lower_in_place(search: Search, parent: Node, state: str, g: float) -> bool:
    old = search.open.get(state, [None])[0]
    if old is not None and g < old.g:
        old.g, old.parent = g, parent
        search.notes["lowered"] = True
        return False
    return repeats.cheapest(search, parent, state, g)


def lower_in_place_reopening(search: Search, parent: Node, state: str, g: float) -> bool:
    admit = lower_in_place if state in search.open else repeats.cheapest_reopening
    return admit(search, parent, state, g)


def was_lowered(search: Search) -> bool:
    return "lowered" in search.notes


def lower_past_the_top(search: Search, parent: Node, state: str, g: float) -> bool:
    """Goes wrong only where every heap would: a later push or pop can mend one by luck."""
    top = search.first() if state in search.open else None
    is_alone = len(search.space.successors(parent.state)) == 1
    if is_alone and top is not None and top.state != state and g < top.g:
        return lower_in_place(search, parent, state, g)
    return repeats.cheapest(search, parent, state, g)


def last_step(search: Search, parent: Node, move: Move) -> float:
    return move[2]


def has_tie(search: Search) -> bool:
    """Whether two of the nodes generated, dropped ones too, cost or rank the same."""
    costs = [
        search.g_of(node, move)
        for node in search.taken
        if node.expanded
        for move in search.space.successors(node.state)
    ]
    ranks = [node.key[0] for node in search.nodes[1:]]
    return len(set(costs)) < len(costs) or len(set(ranks)) < len(ranks)


TIE = Crash(
    "TypeError: '<' not supported between instances of 'Node' and 'Node'",
    r"^TypeError: '[<>]=?' not supported between instances of '(\w+)' and '(\1|NoneType)'",
    has_tie,
)
ANY_TWO = replace(TIE, when=lambda search: search.generated > 2)
STALE_PRIORITY: tuple[Swap, ...] = ({"admit": lower_in_place}, {"admit": lower_in_place_reopening})
BY_NAME: Swap = {"rank": lambda search, node: 0}

MISTAKES = (
    Mistake(
        "goal-test-early",
        {"ucs": Form("S-G 3, S-A, A-G", ({"goal_test": GoalTest.GENERATED},))},
        applies=lambda rules: rules.goal_test is not GoalTest.GENERATED,
    ),
    Mistake(
        "no-cheaper-update",
        {"ucs": Form("S-B 3, S-A, A-B, B-G 5", ({"admit": repeats.first_wins},))},
    ),
    Mistake(
        "cost-without-parent",
        {"ucs": Form("S-B 3, S-A, A-B, B-G 5", ({"admit": lower_g_only},))},
        applies=where_states_are_expanded_once,
    ),
    Mistake(
        "always-replaces",
        {"ucs": Form("S-B 2, S-A, A-B 5, B-G 5", ({"admit": replace_always},))},
        applies=where_states_are_expanded_once,
    ),
    Mistake(
        "step-cost",
        misordered(
            "S-A 2, A-B 2, B-G 2, S-C 3, C-G 2",
            {"rank": lambda search, node: node.cost},
            {"step": last_step},
        ),
    ),
    Mistake(
        "unit-cost",
        misordered(
            "S-G 3, S-A, A-G",
            {"rank": by_depth},
            {"step": lambda search, parent, move: parent.g + 1},
        ),
    ),
    Mistake(
        "parent-cost",
        misordered(
            "S-A 5, S-B, A-C, B-D, C-G, D-G 9",
            {"rank": lambda search, node: node.parent.g if node.parent else 0},
            rarer=({"step": lambda search, parent, move: parent.g + parent.cost},),
            traced=({"step": lambda search, parent, move: parent.g},),
        ),
    ),
    Mistake(
        "highest-first",
        misordered("S-G 3, S-A, A-G", {"rank": lambda search, node: -node.g}),
    ),
    Mistake(
        "ordered-by-state",
        {
            "ucs": rare(
                "S-A 5, S-B, A-G, B-G",
                *({**way, "ties": Ties.NAME} for way in with_any_bookkeeping(BY_NAME)),
            )
        },
    ),
    Mistake(
        "nodes-compared",
        {"ucs": rare("S-A, S-B 2, A-G 5", {"crash": ANY_TWO, "ties": Ties.ANY})},
        needs_example=True,
    ),
    Mistake(
        "tie-crash",
        {"ucs": Form("S-A, S-B", ({"crash": TIE},), ({"crash": TIE, "ties": Ties.ANY},))},
    ),
    Mistake(
        "goal-not-preferred",
        {"ucs": Form("S-A, S-G, S-Z", ({"ties": Ties.ANY},))},
        applies=lambda rules: rules.ties is Ties.GOAL_FIRST,
    ),
    # Last, because a broken heap can yield any order: other mistakes must be ruled out first.
    Mistake(
        "heap-not-restored",
        {
            "ucs": Form(
                "S-B 4, S-A, A-B, S-C 3",
                ({"admit": lower_past_the_top},),
                (
                    *STALE_PRIORITY,
                    *({**way, "is_disordered": was_lowered} for way in STALE_PRIORITY),
                ),
            )
        },
        applies=where_states_are_expanded_once,
        needs_example=True,
    ),
)
