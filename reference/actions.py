"""Answers that are lists of actions. They are walked here, on the grader's side."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from exercises.cs188.problem import named, walk
from reference.engine import Answer, Node, Search
from reference.run import Run
from reference.space import Space


def action_to(search: Search, node: Node) -> str:
    """Of parallel edges, it names the one that made this node."""
    assert node.parent is not None
    moves = named(node.parent.state, search.space.successors(node.parent.state))
    return min(moves, key=lambda move: (move[0] != node.state, move[2] != node.cost))[1]


def actions_to(search: Search, node: Node) -> list[str]:
    return [action_to(search, step) for step in node.lineage()[1:]]


def reach_goal(search: Search, actions: Sequence[str]) -> bool:
    return walked(search.space, Run((), answer=actions)).path is not None


ACTIONS = Answer(
    actions_to,
    lambda search, answer: any(actions_to(search, goal) == list(answer) for goal in search.goals),
)


def walked(space: Space, run: Run) -> Run:
    """With a path and its cost, if the actions lead to a goal. An empty list may mean no path."""
    if run.answer is None:
        return replace(run, path=None)
    moves = walk(space, run.answer)
    path = [space.start, *(state for state, _, _ in moves)]
    if len(moves) == len(run.answer) and space.is_goal(path[-1]):
        return replace(run, path=path, cost=sum(cost for _, _, cost in moves))
    return replace(run, path=None, answer=run.answer or None)
