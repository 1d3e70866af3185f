"""Mistakes in the loop that all the searches share: how it starts, ends and remembers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from reference.algorithms import Swap, by_depth, deepest_first
from reference.mistakes.model import Form, Mistake, where_states_are_expanded_once
from reference.search import repeats
from reference.search.engine import Crash, Node, Search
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


def skip_waiting(search: Search, parent: Node, state: str, g: float) -> bool:
    return state not in search.open


def cheaper_than_waiting(search: Search, parent: Node, state: str, g: float) -> bool:
    return state not in search.open or repeats.cheapest_reopening(search, parent, state, g)


def skip_self(search: Search, parent: Node, state: str, g: float) -> bool:
    return state != parent.state


def start_again(search: Search, parent: Node, state: str, g: float) -> bool:
    """The start gets in once more, as if it were new."""
    if state == search.space.start and search.closed[state].parent is None:
        return (state not in search.open) or (
            search.procedure.costs and repeats.cheapest_reopening(search, parent, state, g)
        )
    if search.procedure.costs:
        return repeats.cheapest(search, parent, state, g)
    return repeats.first_wins(search, parent, state, g)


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

MISTAKES = (
    Mistake(
        "empty-open",
        "A node is taken from an empty OPEN",
        "When there is no path, OPEN runs out. Your code takes from it all the same, and crashes.",
        "What should the loop check before each pass, and what should it return then?",
        every("S-A", {"crash": EMPTY}),
    ),
    Mistake(
        "path-on-failure",
        "A node is returned although there is no path",
        "When OPEN runs out, no goal can be reached. Your code then returns a node anyway.",
        "Which line runs after the loop ends without a goal, and what does it return?",
        every("S-A", {"guesses": True}),
    ),
    Mistake(
        "start-is-goal",
        "The start is never tested",
        "The start may already be a goal, with a path of no steps. Your code tests only the nodes "
        "that it generates, so it walks away from the answer.",
        "Which node enters OPEN without being anyone's child?",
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
        "Repeated states are not noticed",
        "A state that the rules would skip joins OPEN again, so a cycle is walked round and round. "
        "This also happens when nodes are compared instead of states: two nodes are never equal.",
        "Before a child joins OPEN, what do you compare its state with, and is that filled in?",
        {
            "bfs": Form(
                "S-A, A-S",
                (TREE,),
                (
                    {**TREE, **UNFILLED},
                    {"admit": skip_waiting},
                    {"admit": skip_waiting, **UNFILLED},
                ),
            ),
            "dfs": Form("S-A, A-S", (TREE,), ({**TREE, **UNFILLED},)),
            "ucs": Form(
                "S-A, A-S",
                (TREE,),
                (
                    {**TREE, **UNFILLED},
                    {"admit": cheaper_than_waiting},
                    {"admit": cheaper_than_waiting, **UNFILLED},
                ),
            ),
        },
        applies=lambda rules: rules.repeats not in (None, Repeats.NONE),
    ),
    Mistake(
        "parent-missing",
        "Children do not point to their parents",
        "The path is read by following parents back from the goal. Your children have no parent, "
        "so the path is the goal alone.",
        "When you make a child, where do you record the node it came from?",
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
        "Data survives from one call to the next",
        "Your function is right the first time and wrong when it is called again. A global "
        "variable or a default argument keeps what the last search put in it.",
        "Where are OPEN and CLOSED created, and how many times does that line run?",
        every("S-A 2, S-G, S-B 2", {"before": remember_last_run}),
        needs_rerun=True,
    ),
    Mistake(
        "closed-holds-generated",
        "CLOSED also holds states that are still waiting",
        "CLOSED is for the nodes taken from OPEN. What you show as CLOSED is every state reached "
        "so far, which is useful for spotting repeats but is another table.",
        "At what moment does a node move to CLOSED?",
        every("S-A, A-G", {"shown_closed": all_reached}),
    ),
    Mistake(
        "expands-twice",
        "A state is expanded twice",
        "Two entries for one state can wait in OPEN together, since neither is in CLOSED yet. "
        "Your code expands the second as well as the first.",
        "When you take a node whose state is already in CLOSED, what should happen?",
        {
            "bfs": Form("S-A, S-B, A-B, S-C", ({"admit": repeats.skip_closed},)),
            "ucs": Form(
                "S-A, S-B 3, A-B, B-C 0.5",
                ({"admit": repeats.skip_closed}, {"admit": repeats.improves}),
            ),
        },
        applies=where_states_are_expanded_once,
    ),
    Mistake(
        "start-unmarked",
        "The start is reached and expanded again",
        "Every child is marked as reached, but the start is not. A path that leads back to it puts "
        "it into OPEN a second time.",
        "What does your record of reached states hold before the first pass?",
        dict.fromkeys(
            ("bfs", "ucs"),
            Form(
                "S-A, A-S",
                ({"admit": start_again},),
                ({"admit": start_again, "shown_closed": all_generated},),
            ),
        ),
        applies=where_states_are_expanded_once,
    ),
    Mistake(
        "expands-goal",
        "A goal is expanded before it is tested",
        "The search should end at a goal without asking for its successors. Your code expands each "
        "node first and tests it afterwards.",
        "In which order do the goal test and the call to successors come?",
        every("S-G, G-A", {"expands_goal": True, "goal_test": GoalTest.TAKEN}),
    ),
    Mistake(
        "wrong-end",
        "Nodes are taken from the wrong end of OPEN",
        "Breadth-first search takes the oldest node, and depth-first search the newest. Your code "
        "takes from the other end, which turns one search into the other.",
        "At which end of OPEN do children join, and from which end do you take?",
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
        "The goal is tested when taken, not when generated",
        "These rules end the search as soon as a child is a goal. Your code lets the goal wait in "
        "OPEN, and makes more passes than it needs.",
        "What is the earliest moment at which you could know that a child is a goal?",
        dict.fromkeys(("bfs", "dfs"), Form("S-A, S-G, S-B", ({"goal_test": GoalTest.TAKEN},))),
        applies=lambda rules: rules.goal_test is GoalTest.GENERATED,
    ),
)
