"""Judges a list of actions that should be a shortest way to the nearest goal."""

from __future__ import annotations

from collections.abc import Sequence

from exercises.message import Message
from exercises.problems.base import Problem, label
from reference.check.flaws import Counterexample, Flaw, Judgement
from reference.check.spaces import StateGraph, listed


def judge_route(problem: Problem, graph: StateGraph, actions: Sequence[str]) -> Judgement:
    """Every move costs 1. The problem itself is walked, since a path may go on past a goal."""
    best = graph.way_to_goal(0)

    def wrong(flaw: Flaw, seen: Message) -> Judgement:
        expected = Message("kinds:path.shortest", count=len(best), actions=listed(best))
        found = Counterexample(flaw, "result", expected, seen, len(graph.states))
        return Judgement({"result": False}, (found,))

    state, shown = problem.start, listed(actions)
    for number, action in enumerate(actions, 1):
        children = {name: child for child, name, _ in problem.successors(state)}
        if action not in children:
            seen = Message("kinds:path.illegal", actions=shown, number=number)
            return wrong(Flaw.PATH_ILLEGAL, seen)
        state = children[action]
    if not problem.is_goal(state):
        seen = Message("kinds:path.ends", actions=shown, state=label(state))
        return wrong(Flaw.PATH_UNFINISHED, seen)
    if len(actions) > len(best):
        seen = Message("kinds:path.long", actions=shown, count=len(actions))
        return wrong(Flaw.PATH_TOO_LONG, seen)
    return Judgement({"result": True})
