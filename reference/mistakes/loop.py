"""Mistakes in the loop that all the searches share: how it starts, ends and remembers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from reference.algorithms import Swap
from reference.mistakes.model import Form, Mistake, rare, where_states_are_expanded_once
from reference.search import repeats
from reference.search.engine import Crash, Node, Search
from reference.search.ranks import by_depth, deepest_first
from reference.search.rules import GoalTest, Repeats, Ties
from reference.search.space import SearchTask

EMPTY = Crash(
    "IndexError: pop from empty list",
    r"^(IndexError|KeyError|ValueError|StopIteration|(_?queue\.)?Empty)|'NoneType'",
    lambda search: search.is_over and not search.goals,
)


def never(search: Search, node: Node) -> bool:
    return False


def nothing_closed(search: Search) -> list[str]:
    return []


def all_reached(search: Search) -> list[str]:
    return [*search.closed, *search.open]


def all_generated(search: Search) -> list[str]:
    """As `all_reached`, but the start was never put in."""
    return [node.state for node in search.nodes[1:]]


def skip_self(search: Search, parent: Node, state: str, g: float) -> bool:
    return state != parent.state


def drop_dearer_twins(search: Search, node: Node) -> None:
    for twin in search.open.get(node.state, [])[:]:
        if twin.g > node.g:
            search.drop(twin)


def miss_childless_goal(search: Search, node: Node) -> None:
    if search.goals and not search.space.successors(node.state):
        search.goals, search.is_over = [], False


def start_again_on_path(search: Search, parent: Node, state: str, g: float) -> bool:
    """As `start_again`, in a depth-first search that marks a state when it enters it."""
    is_new_start = state == search.space.start and search.closed[state].parent is None
    return is_new_start or repeats.newest_wins(search, parent, state, g)


def or_goal(admit: Callable[[Search, Node, str, float], bool]) -> Callable[..., bool]:
    """A child is tested before it is checked for being a repeat."""
    return lambda search, parent, state, g: (
        search.space.is_goal(state) or admit(search, parent, state, g)
    )


def remember_last_run(search: Search) -> None:
    fresh = replace(search.procedure, before=lambda search: None)
    search.closed.update(Search(fresh, SearchTask(search.space, search.limit)).run(1000).closed)


def every(example: str, *ways: Swap) -> dict[str, Form]:
    return dict.fromkeys(("bfs", "dfs", "ucs"), Form(example, ways))


TREE = {"admit": repeats.keep_all}
UNFILLED = {"shown_closed": nothing_closed}
ORPHANS = {"links": False}
EQUAL_TWINS: Swap = {"admit": repeats.skip_closed, "after_pass": drop_dearer_twins}
LATE_TEST: Swap = {"expands_goal": True, "goal_test": GoalTest.TAKEN}

MISTAKES = (
    Mistake(
        "empty-open",
        every("S-A", {"crash": EMPTY}),
    ),
    Mistake(
        "path-on-failure",
        every("S-A", {"guesses": True}),
        needs_example=True,
    ),
    Mistake(
        "start-is-goal",
        {
            name: Form(
                "S-A; goal S",
                ({"tests_start": False},),
                tuple({"tests_start": False, "admit": or_goal(admit)} for admit in admits),
            )
            for name, admits in (
                ("bfs", [repeats.first_wins]),
                ("dfs", [repeats.skip_own_path]),
                ("ucs", []),
            )
        },
    ),
    Mistake(
        "no-repeat-check",
        {
            "bfs": Form(
                "S-A, A-S",
                (TREE,),
                (
                    {**TREE, **UNFILLED},
                    {"admit": repeats.skip_waiting},
                    {"admit": repeats.skip_waiting, **UNFILLED},
                ),
            ),
            "dfs": Form("S-A, A-S", (TREE,), ({**TREE, **UNFILLED},)),
            "ucs": Form(
                "S-A, A-S",
                (TREE,),
                (
                    {**TREE, **UNFILLED},
                    {"admit": repeats.cheaper_than_waiting},
                    {"admit": repeats.cheaper_than_waiting, **UNFILLED},
                ),
            ),
        },
        applies=lambda rules: rules.repeats not in (None, Repeats.NONE),
    ),
    Mistake(
        "parent-missing",
        {
            **every("S-A, A-G", ORPHANS),
            # With no parents there is no path to look along, and perhaps no depth to count.
            "dfs": Form(
                "S-A, A-G",
                (ORPHANS,),
                tuple(
                    {**ORPHANS, "admit": admit, **depth}
                    for admit in (skip_self, repeats.keep_all)
                    for depth in ({}, {"cut": never})
                ),
            ),
        },
    ),
    Mistake(
        "state-survives",
        every("S-A 2, S-G, S-B 2", {"before": remember_last_run}),
        needs_rerun=True,
    ),
    Mistake(
        "closed-holds-generated",
        every("S-A, A-G", {"shown_closed": all_reached}),
    ),
    Mistake(
        "expands-twice",
        {
            "bfs": Form(
                "S-A, S-B, A-B, S-C",
                ({"admit": repeats.skip_closed},),
                ({"admit": repeats.skip_known_before_pass},),
            ),
            "ucs": Form(
                "S-A, S-B 3, A-B, B-C 0.5",
                ({"admit": repeats.skip_closed}, {"admit": repeats.improves}),
                (EQUAL_TWINS,),
            ),
        },
        applies=where_states_are_expanded_once,
    ),
    Mistake(
        "start-unmarked",
        dict.fromkeys(
            ("bfs", "ucs"),
            Form(
                "S-A, A-S",
                ({"admit": repeats.start_again},),
                ({"admit": repeats.start_again, "shown_closed": all_generated},),
            ),
        ),
        applies=where_states_are_expanded_once,
    ),
    Mistake(
        "expands-goal",
        every("S-G, G-A", LATE_TEST),
    ),
    Mistake(
        "goal-test-in-loop",
        dict.fromkeys(
            ("bfs", "dfs", "ucs"), rare("S-G", {**LATE_TEST, "after_pass": miss_childless_goal})
        ),
    ),
    Mistake(
        "wrong-end",
        {
            "bfs": Form(
                "S-A, S-B, A-C, B-D",
                ({"rank": deepest_first, "ties": Ties.ANY},),
                ({"rank": deepest_first, "ties": Ties.ANY, "admit": repeats.newest_wins},),
            ),
            "dfs": Form("S-A, S-B, A-C, B-D", ({"rank": by_depth, "ties": Ties.ANY},)),
        },
    ),
    Mistake(
        "goal-test-late",
        dict.fromkeys(("bfs", "dfs"), Form("S-A, S-G, S-B", ({"goal_test": GoalTest.TAKEN},))),
        applies=lambda rules: rules.goal_test is GoalTest.GENERATED,
    ),
)
