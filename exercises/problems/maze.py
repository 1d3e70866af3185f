"""A maze on a grid. A state is (x, y), and (0, 0) is the bottom left."""

from __future__ import annotations

from collections.abc import Sequence

from exercises.problems.base import Problem

Square = tuple[int, int]
DIRECTIONS = (("North", 0, 1), ("South", 0, -1), ("East", 1, 0), ("West", -1, 0))


def squares(rows: Sequence[str], marks: str) -> list[Square]:
    """Where any of these marks stands."""
    return [(x, y) for y, row in enumerate(rows[::-1]) for x, c in enumerate(row) if c in marks]


class Maze(Problem):
    """Rows, top first, hold # (wall), . (floor), S (start), G (goal) or B (both)."""

    def __init__(self, rows: Sequence[str]) -> None:
        self.start = squares(rows, "SB")[0]
        self.goals: frozenset[Square] = frozenset(squares(rows, "GB"))
        self._floor = frozenset(squares(rows, ". SGB"))

    def is_goal(self, state: Square) -> bool:
        return state in self.goals

    def successors(self, state: Square) -> list[tuple[Square, str, float]]:
        x, y = state
        steps = (((x + east, y + north), action, 1) for action, east, north in DIRECTIONS)
        return [step for step in steps if step[0] in self._floor]

    def heuristic(self, state: Square) -> float:
        """The Manhattan distance to the nearest goal."""
        return min((abs(state[0] - x) + abs(state[1] - y) for x, y in self.goals), default=0)
