"""Small textbook problems whose states are tuples of numbers. Every move costs 1."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations, permutations

from exercises.problems.base import Problem

State = tuple[int, ...]
Moves = list[tuple[State, str, float]]


class Subsets(Problem):
    """A subset tree. A state holds 1 (taken) or 0 (left) for each number decided so far."""

    def __init__(self, numbers: Iterable[int], target: int) -> None:
        self.start = ()
        self._numbers = tuple(numbers)
        self._target = target

    def is_goal(self, state: State) -> bool:
        total = sum(number for number, taken in zip(self._numbers, state, strict=False) if taken)
        return len(state) == len(self._numbers) and total == self._target

    def successors(self, state: State) -> Moves:
        if len(state) == len(self._numbers):
            return []
        number = self._numbers[len(state)]
        return [((*state, 1), f"take {number}", 1), ((*state, 0), f"leave {number}", 1)]


class Queens(Problem):
    """A permutation tree. A state holds the column, from 1, of the queen in each row so far."""

    def __init__(self, size: int) -> None:
        self.start = ()
        self._size = size

    def is_goal(self, state: State) -> bool:
        pairs = combinations(enumerate(state), 2)
        return len(state) == self._size and all(abs(a - b) != j - i for (i, a), (j, b) in pairs)

    def successors(self, state: State) -> Moves:
        free = (column for column in range(1, self._size + 1) if column not in state)
        return [((*state, column), f"column {column}", 1) for column in free]


class Missionaries(Problem):
    """A state counts the missionaries, cannibals and boats on the near bank."""

    def __init__(self, pairs: int, seats: int) -> None:
        self.start = (pairs, pairs, 1)
        self._pairs = pairs
        self._loads = [(m, size - m) for size in range(1, seats + 1) for m in range(size, -1, -1)]

    def is_goal(self, state: State) -> bool:
        return state == (0, 0, 0)

    def successors(self, state: State) -> Moves:
        missionaries, cannibals, boat = state
        sign, way = (-1, "over") if boat else (1, "back")
        moves: Moves = []
        for m, c in self._loads:
            near = (missionaries + sign * m, cannibals + sign * c)
            far = (self._pairs - near[0], self._pairs - near[1])
            if _safe(m, c) and _safe(*near) and _safe(*far):
                moves.append(((*near, 1 - boat), f"{'M' * m}{'C' * c} {way}", 1))
        return moves


def _safe(missionaries: int, cannibals: int) -> bool:
    return cannibals >= 0 and (missionaries == 0 or missionaries >= cannibals)


class Jugs(Problem):
    """A state holds the water in each jug. Any jug may hold the target."""

    def __init__(self, capacities: Iterable[int], target: int) -> None:
        self._capacities = tuple(capacities)
        self._target = target
        self.start = (0,) * len(self._capacities)

    def is_goal(self, state: State) -> bool:
        return self._target in state

    def successors(self, state: State) -> Moves:
        jugs = range(len(state))
        changes = [(f"fill {i + 1}", {i: self._capacities[i]}) for i in jugs]
        changes += [(f"empty {i + 1}", {i: 0}) for i in jugs]
        for i, j in permutations(jugs, 2):
            poured = min(state[i], self._capacities[j] - state[j])
            change = {i: state[i] - poured, j: state[j] + poured}
            changes.append((f"pour {i + 1} into {j + 1}", change))
        after = ((tuple(new.get(i, state[i]) for i in jugs), action) for action, new in changes)
        return [(child, action, 1) for child, action in after if child != state]
