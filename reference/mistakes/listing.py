"""Mistakes in turning a path into a list of actions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from exercises.problems.actions import named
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
    expanded = (node.state for node in search.taken if node.expanded)
    offered = (move[1] for s in expanded for move in named(s, search.space.successors(s)))
    has_more = len(answer) > len(wanted) and Counter(answer) <= Counter(offered)
    return has_more and all(action in rest for action in wanted)


MISTAKES = (
    Mistake(
        "states-not-actions",
        listed("S-A, A-G", Answer(lambda search, goal: goal.path(), are_states)),
        needs_example=True,
    ),
    Mistake(
        "path-reversed",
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
        listed("S-A, S-B, S-C, B-G", Answer(every_action, holds_other_branches)),
    ),
)
