"""Mistakes of uniform-cost search."""

from __future__ import annotations

from reference.algorithms import Swap, by_depth
from reference.mistakes.model import Form, Mistake, where_states_are_expanded_once
from reference.search import repeats
from reference.search.engine import Crash, Move, Node, Search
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

MISTAKES = (
    Mistake(
        "goal-test-early",
        "A goal is returned as soon as it is generated",
        "The first path found to a goal need not be the cheapest. Only when the goal is taken from "
        "OPEN is it certain that no cheaper path is still waiting.",
        "When a goal is generated, what might the other nodes in OPEN still lead to?",
        {"ucs": Form("S-G 3, S-A, A-G", ({"goal_test": GoalTest.GENERATED},))},
        applies=lambda rules: rules.goal_test is not GoalTest.GENERATED,
    ),
    Mistake(
        "no-cheaper-update",
        "A cheaper path to a waiting state is ignored",
        "A state that waits in OPEN can be reached again at a lower cost. Your code keeps the "
        "first path it found, so its answer can cost too much.",
        "When a child's state is already in OPEN, which of the two should stay?",
        {"ucs": Form("S-B 3, S-A, A-B, B-G 5", ({"admit": repeats.first_wins},))},
    ),
    Mistake(
        "cost-without-parent",
        "A cheaper path lowers g but leaves the old parent",
        "A cheaper path to a waiting state changes both its cost and where it came from. Your code "
        "changes only the cost, so the path that it returns is the dearer one.",
        "After you lower a node's g, does following its parents add up to that g?",
        {"ucs": Form("S-B 3, S-A, A-B, B-G 5", ({"admit": lower_g_only},))},
        applies=where_states_are_expanded_once,
    ),
    Mistake(
        "always-replaces",
        "A dearer path replaces a cheaper one",
        "A new path to a waiting state is worth keeping only if it costs less. Your code takes the "
        "new one whatever it costs.",
        "What do you compare before you replace an entry in OPEN?",
        {"ucs": Form("S-B 2, S-A, A-B 5, B-G 5", ({"admit": replace_always},))},
        applies=where_states_are_expanded_once,
    ),
    Mistake(
        "step-cost",
        "OPEN is ordered by the last step alone",
        "g is the cost of the whole path from the start. Your code ranks a node by its last step, "
        "so a long path of small steps looks cheap.",
        "What must be added to the step cost to get a child's g, and is that what you sort by?",
        misordered(
            "S-A 2, A-B 2, B-G 2, S-C 3, C-G 2",
            {"rank": lambda search, node: node.cost},
            {"step": last_step},
        ),
    ),
    Mistake(
        "unit-cost",
        "Costs are ignored",
        "Uniform-cost search ranks a node by what its path costs. Your code ranks it by its number "
        "of steps, as breadth-first search does.",
        "Where does the cost that successors gives you enter the order of OPEN?",
        misordered(
            "S-G 3, S-A, A-G",
            {"rank": by_depth},
            {"step": lambda search, parent, move: parent.g + 1},
        ),
    ),
    Mistake(
        "parent-cost",
        "The priority leaves out the last step",
        "A child's priority is its own g, which includes the step that reaches it. Your code ranks "
        "it by its parent's g, so an expensive last step goes unnoticed.",
        "Whose g do you use when you put a child into OPEN?",
        misordered(
            "S-A 5, S-B, A-C, B-D, C-G, D-G 9",
            {"rank": lambda search, node: node.parent.g if node.parent else 0},
            rarer=({"step": lambda search, parent, move: parent.g + parent.cost},),
            traced=({"step": lambda search, parent, move: parent.g},),
        ),
    ),
    Mistake(
        "highest-first",
        "The node of greatest g is taken",
        "Uniform-cost search takes the cheapest node first. Your code takes the dearest.",
        "After OPEN is ordered, which end holds the least g, and from which end do you take?",
        misordered("S-G 3, S-A, A-G", {"rank": lambda search, node: -node.g}),
    ),
    Mistake(
        "tie-crash",
        "Equal costs make the heap compare nodes",
        "When two entries have the same g, Python compares the next item of their tuples. That "
        "item is a node, and nodes have no order.",
        "What could stand between g and the node in the tuple, and never be equal twice?",
        {"ucs": Form("S-A, S-B", ({"crash": TIE},), ({"crash": TIE, "ties": Ties.ANY},))},
    ),
    Mistake(
        "goal-not-preferred",
        "Another node is taken although a goal ties with it",
        "Among nodes of least g these rules take a goal first, since it ends the search. Your code "
        "expands another node of the same cost before it.",
        "How could your ordering of OPEN tell a goal from other nodes of the same g?",
        {"ucs": Form("S-A, S-G, S-Z", ({"ties": Ties.ANY},))},
        applies=lambda rules: rules.ties is Ties.GOAL_FIRST,
    ),
    # Last, because a broken heap can yield any order: other mistakes must be ruled out first.
    Mistake(
        "heap-not-restored",
        "A priority is lowered without reordering OPEN",
        "A heap does not notice when an entry inside it changes. After your code lowers a g in "
        "place, the entry stays where it was, and a dearer node is taken before it.",
        "After you change a waiting node's cost, what puts it into its new place?",
        {
            "ucs": Form(
                "S-B 4, S-A, A-B, S-C 3",
                ({"admit": lower_past_the_top},),
                ({"admit": lower_in_place, "is_disordered": lambda s: s.notes.get("lowered")},),
            )
        },
        applies=where_states_are_expanded_once,
        needs_example=True,
    ),
)
