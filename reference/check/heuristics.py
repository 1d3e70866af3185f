"""Judges a heuristic by its values: against the true distances, along edges, and in A*."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from math import inf

from exercises.message import Message
from exercises.problems.base import label
from reference.check.flaws import Counterexample, Flaw, Judgement
from reference.check.spaces import StateGraph, exceeds, listed


@dataclass(frozen=True)
class Estimates:
    graph: StateGraph
    values: Sequence[float]
    """For the graph's first states."""
    thresholds: Sequence[int] = ()
    arrivals: Mapping[tuple[int, str], float] = field(default_factory=dict)
    """By state and action, where states of the student's design may tell of the way there."""

    @property
    def is_flat(self) -> bool | None:
        """Whether it is the same on all states but goals. None if a right one may be so too."""
        graph = self.graph
        others = [state for state in range(len(self.values)) if state not in graph.goals]
        if len({self.values[state] for state in others}) > 1:
            return False
        distances = {graph.distances[state] for state in others}
        if distances == {inf} and not graph.is_whole and len(others) > 1:
            # No goal is in sight. A good h may be level here, but not at the cost of one move,
            # which tells only that a state is no goal.
            cheapest = min(cost for moves in graph.moves for _, _, cost in moves)
            return self.values[others[0]] <= cheapest or None
        return len(distances) > 1 or None


def judge_heuristic(cases: Sequence[Estimates]) -> list[Judgement]:
    """Together, since only a heuristic that tells nothing in any case is trivial."""
    flat = [case.is_flat for case in cases]
    is_trivial = any(flat) and False not in flat
    return [_judge(case, is_trivial) for case in cases]


def _judge(case: Estimates, is_trivial: bool) -> Judgement:
    too_high, uneven = _inadmissible(case), _inconsistent(case)
    strength, weak = (0, None) if too_high else _strength(case, is_trivial)
    shares = {"admissible": not too_high, "consistent": not uneven, "strength": strength}
    # What is inadmissible is nearly always inconsistent too, which would tell nothing new.
    return Judgement(shares, tuple(filter(None, [too_high or uneven, weak])), is_trivial)


def _inadmissible(case: Estimates) -> Counterexample | None:
    """At the state nearest to a goal, where it is easiest to work out by hand."""
    graph, distances = case.graph, case.graph.distances
    arrivals = ((graph.child(*edge), h) for edge, h in case.arrivals.items())
    wrong = [
        (distances[state], state, h)
        for state, h in chain(enumerate(case.values), arrivals)
        if not 0 <= h <= distances[state] and (exceeds(h, distances[state]) or exceeds(0, h))
    ]
    if not wrong:
        return None
    distance, state, h = min(wrong)
    name, seen = label(graph.states[state]), Message("kinds:h", h=_text(h))
    if state in graph.goals:
        flaw, expected = Flaw.GOAL_NOT_ZERO, Message("kinds:h-at-goal", state=name)
    elif h < 0:
        flaw, expected = Flaw.NEGATIVE, Message("kinds:h-not-negative", state=name)
    else:
        way = listed(graph.way_to_goal(state))
        flaw = Flaw.INADMISSIBLE
        expected = Message("kinds:h-at-most", state=name, cost=_text(distance), actions=way)
    return Counterexample(flaw, "admissible", expected, seen, len(graph.states))


def _inconsistent(case: Estimates) -> Counterexample | None:
    graph, values, arrivals = case.graph, case.values, case.arrivals
    wrong = [
        (graph.distances[state], state, action, child, cost, after)
        for state, h in enumerate(values)
        for action, child, cost in graph.moves[state]
        if child < len(values)
        and h > cost + (after := arrivals.get((state, action), values[child]))
        and exceeds(h, cost + after)
    ]
    if not wrong:
        return None
    _, state, action, child, cost, after = min(wrong)
    expected = Message(
        "kinds:h-falls-at-most",
        cost=_text(cost),
        action=action,
        state=label(graph.states[state]),
        child=label(graph.states[child]),
    )
    seen = Message("kinds:h-falls", before=_text(values[state]), after=_text(after))
    return Counterexample(Flaw.INCONSISTENT, "consistent", expected, seen, len(graph.states))


def _strength(case: Estimates, is_trivial: bool) -> tuple[float, Counterexample | None]:
    size = len(case.graph.states)
    if is_trivial:
        seen = Message("kinds:h-everywhere", h=_text(case.values[0]))
        expected, rank = Message("kinds:h-varies"), size if case.is_flat else inf
        return 0, Counterexample(Flaw.TRIVIAL, "strength", expected, seen, rank)
    if not case.thresholds:
        return 1, None
    nodes = case.graph.expansions([*case.values, *[0] * (size - len(case.values))])
    missed = [most for most in case.thresholds if nodes > most]
    if not missed:
        return 1, None
    expected = Message("kinds:nodes-at-most", next=max(missed), least=min(missed))
    if len(missed) == 1:
        expected = Message("kinds:nodes-for-all", least=missed[0])
    weak = Counterexample(
        Flaw.WEAK, "strength", expected, Message("kinds:nodes", count=nodes), size
    )
    return 1 - len(missed) / len(case.thresholds), weak


def _text(number: float) -> str:
    return f"{number:.10g}"
