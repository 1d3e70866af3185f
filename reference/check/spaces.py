"""A problem's states, numbered in breadth-first order, and what can be measured on them."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cached_property
from heapq import heapify, heappop, heappush
from math import inf

from exercises.message import Message
from exercises.problems.base import Problem

Move = tuple[str, int, float]
"""The action, the number of the state that it leads to, and the cost."""
SHOWN_ACTIONS = 24
MOST_SOUGHT = 200_000


class StateGraph:
    """The first `most` states have their moves. As in a search, a goal has none.

    They are those nearest to the start, or to one of the further `roots`.
    """

    def __init__(self, problem: Problem, most: int, roots: Sequence[Hashable] = ()) -> None:
        self.roots = roots
        self.states: list[Hashable] = [problem.start, *roots]
        self.moves: list[list[Move]] = []
        self.goals: set[int] = set()
        self.parents: list[tuple[int, str]] = [(0, "")] * len(self.states)
        """The state and the action by which each is first reached."""
        states, numbers = self.states, {state: n for n, state in enumerate(self.states)}
        for number, state in zip(range(most), states, strict=False):
            moves: list[Move] = []
            self.moves.append(moves)
            if problem.is_goal(state):
                self.goals.add(number)
                continue
            for child, action, cost in problem.successors(state):
                if (index := numbers.setdefault(child, len(states))) == len(states):
                    states.append(child)
                    self.parents.append((number, action))
                moves.append((action, index, cost))

    @property
    def is_whole(self) -> bool:
        return len(self.moves) == len(self.states)

    def child(self, state: int, action: str) -> int:
        return next(child for name, child, _ in self.moves[state] if name == action)

    @cached_property
    def distances(self) -> list[float]:
        """The least cost from each state to a goal."""
        backward: list[list[Move]] = [[] for _ in self.states]
        for state, moves in enumerate(self.moves):
            for action, child, cost in moves:
                backward[child].append((action, state, cost))
        return _least_costs(backward, self.goals)

    def way_to_goal(self, state: int) -> list[str]:
        """The actions of a cheapest one, found among the moves that waste nothing."""
        arrivals: dict[int, tuple[int, str]] = {state: (state, "")}
        reached = [state]
        for end in reached:
            if end in self.goals:
                break
            for action, child, cost in self.moves[end]:
                is_tight = not exceeds(cost + self.distances[child], self.distances[end])
                if is_tight and child not in arrivals:
                    arrivals[child] = (end, action)
                    reached.append(child)
        actions = []
        while end != state:
            end, action = arrivals[end]
            actions.append(action)
        return actions[::-1]

    @cached_property
    def horizon(self) -> int:
        """With an admissible heuristic, A* meets no state beyond this many."""
        costs, bound = _least_costs(self.moves, {0}), self.distances[0] * (1 + 1e-6)
        near = (moves for moves, cost in zip(self.moves, costs, strict=True) if cost <= bound)
        return 1 + max((child for moves in near for _, child, _ in moves), default=0)

    def expansions(self, estimates: Sequence[float]) -> int:
        """By A*, which takes the earliest of equal f, and reopens a state for a cheaper path."""
        best: dict[int, float] = {0: 0}
        waiting: list[tuple[float, int, float, int]] = [(estimates[0], 0, 0, 0)]
        expanded = generated = 0
        # An inconsistent heuristic can make it reopen states exponentially often.
        while waiting and expanded <= 4 * len(self.states):
            _, _, g, state = heappop(waiting)
            if g > best[state]:
                continue
            if state in self.goals:
                break
            expanded += 1
            for _, child, cost in self.moves[state]:
                if exceeds(best.get(child, inf), g + cost):
                    best[child] = g + cost
                    generated += 1
                    heappush(waiting, (g + cost + estimates[child], generated, g + cost, child))
        return expanded


def last_step(problem: Problem) -> tuple[Hashable, ...]:
    """Finds a state one move from a goal, and that goal. It is empty if none is found."""
    for goal in problem.goals:
        for state, _, _ in problem.successors(goal):
            if not problem.is_goal(state) and goal in (m[0] for m in problem.successors(state)):
                return state, goal
    waiting, reached = [(0.0, 0, problem.start)], {problem.start}
    while waiting and len(reached) < MOST_SOUGHT:
        state = heappop(waiting)[2]
        for child, _, _ in problem.successors(state):
            if problem.is_goal(child):
                return state, child
            if child not in reached:
                reached.add(child)
                heappush(waiting, (problem.heuristic(child), -len(reached), child))
    return ()


def exceeds(one: float, other: float) -> bool:
    """By more than rounding can explain."""
    return one > other and one > other + 1e-9 * max(1, abs(other))


def listed(actions: Sequence[str]) -> Message:
    """Actions for a sentence. Of a great many, the middle is left out."""
    half = SHOWN_ACTIONS // 2
    some = actions if len(actions) <= SHOWN_ACTIONS else [*actions[:half], "...", *actions[-half:]]
    return Message("kinds:actions", actions=tuple(some)) if some else Message("kinds:no-actions")


def _least_costs(moves: Sequence[Sequence[Move]], sources: set[int]) -> list[float]:
    costs = [0 if state in sources else inf for state in range(len(moves))]
    waiting: list[tuple[float, int]] = [(0, state) for state in sources]
    heapify(waiting)
    while waiting:
        so_far, state = heappop(waiting)
        if so_far == costs[state]:
            for _, child, cost in moves[state]:
                if so_far + cost < costs[child]:
                    costs[child] = so_far + cost
                    heappush(waiting, (so_far + cost, child))
    return costs
