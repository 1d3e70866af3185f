"""Mistakes in turning a path into a list of actions."""

from __future__ import annotations

from collections.abc import Sequence

from reference.algorithms.cs188 import CS188
from reference.check.answers import WrongAnswer, path_cost, reach_goal
from reference.mistakes.model import Form, Mistake
from reference.search.actions import action_to, actions_to
from reference.search.engine import Answer, Node, Search


def listed(example: str, answer: Answer) -> dict[str, Form]:
    return {algorithm.id: Form(example, ({"answer": answer},)) for algorithm in CS188.values()}


def are_states(search: Search, answer: Sequence[str]) -> bool:
    paths = (answer, [search.space.start, *answer])
    return any(not isinstance(path_cost(search.space, path), WrongAnswer) for path in paths)


def every_action(search: Search, goal: Node) -> list[str]:
    return [action_to(search, node) for node in search.nodes[1:]]


def holds_other_branches(search: Search, answer: Sequence[str]) -> bool:
    rest = iter(answer)
    wanted = actions_to(search, search.goals[0])
    return len(answer) > len(wanted) and all(action in rest for action in wanted)


MISTAKES = (
    Mistake(
        "states-not-actions",
        "States are returned instead of actions",
        "The answer is the list of moves to make. Your code returns the states that they pass "
        "through.",
        "Which item of a successor's triple do you add to the path?",
        listed("S-A, A-G", Answer(lambda search, goal: goal.path(), are_states)),
        needs_example=True,
    ),
    Mistake(
        "path-reversed",
        "The actions come goal first",
        "Following parents from the goal gives the last action first. Your code returns them in "
        "that order.",
        "Which action should be at index 0?",
        listed(
            "S-A, A-G",
            Answer(
                lambda search, goal: actions_to(search, goal)[::-1],
                lambda search, answer: reach_goal(search, answer[::-1]),
            ),
        ),
        needs_example=True,
    ),
    Mistake(
        "shared-path",
        "One list of actions is shared by all branches",
        "Each node needs the actions of its own path. Your code adds to one list from every "
        "branch, so the answer holds moves that were only tried.",
        "When you add an action for one child, does its sibling's list change too?",
        listed("S-A, S-B, S-C, B-G", Answer(every_action, holds_other_branches)),
        needs_example=True,
    ),
)
