"""Answers that are lists of actions. They are walked here, on the grader's side."""

from __future__ import annotations

from exercises.problems.actions import named
from reference.search.engine import Answer, Node, Search


def action_to(search: Search, node: Node) -> str:
    """Of parallel edges, it names the one that made this node."""
    assert node.parent is not None
    moves = named(node.parent.state, search.space.successors(node.parent.state))
    return min(moves, key=lambda move: (move[0] != node.state, move[2] != node.cost))[1]


def actions_to(search: Search, node: Node) -> list[str]:
    return [action_to(search, step) for step in node.lineage()[1:]]


ACTIONS = Answer(
    actions_to,
    lambda search, answer: any(actions_to(search, goal) == list(answer) for goal in search.goals),
)
