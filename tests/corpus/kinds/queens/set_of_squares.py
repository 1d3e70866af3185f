from dataclasses import dataclass
from itertools import combinations

from exercises import Problem


@dataclass(frozen=True)
class Board:
    queens: frozenset = frozenset()


class Queens(Problem):
    def __init__(self, size):
        self.size = size
        self.start = Board()

    def is_goal(self, state):
        if len(state.queens) < self.size:
            return False
        return all(abs(r - s) != abs(c - d) for (r, c), (s, d) in combinations(state.queens, 2))

    def successors(self, state):
        row = len(state.queens)
        free = set(range(self.size)) - {column for _, column in state.queens}
        return [(Board(state.queens | {(row, c)}), f"column {c + 1}", 1.0) for c in free]
