"""Problems on a layout: rows, top first, of % (wall), . (dot), P (start) and spaces."""

from __future__ import annotations

from collections.abc import Sequence

from exercises.problems.base import Problem
from exercises.problems.maze import DIRECTIONS, Maze, Square, squares

State = tuple[Square, frozenset[Square]]
"""The square, and those that are still to be visited."""


def corners(rows: Sequence[str]) -> list[Square]:
    return [(x, y) for x in (1, len(rows[0]) - 2) for y in (1, len(rows) - 2)]


class Food(Problem):
    """Every dot is to be visited."""

    def __init__(self, rows: Sequence[str]) -> None:
        (square,) = squares(rows, "P")
        self.start = (square, frozenset(self.targets(rows)) - {square})
        self._floor = frozenset(squares(rows, ". P"))

    def targets(self, rows: Sequence[str]) -> list[Square]:
        return squares(rows, ".")

    def is_goal(self, state: State) -> bool:
        return not state[1]

    def successors(self, state: State) -> list[tuple[State, str, float]]:
        (x, y), left = state
        steps = (((x + east, y + north), action) for action, east, north in DIRECTIONS)
        return [
            ((square, left - {square} if square in left else left), action, 1)
            for square, action in steps
            if square in self._floor
        ]


class Corners(Food):
    def targets(self, rows: Sequence[str]) -> list[Square]:
        return corners(rows)


class ClosestDot(Maze):
    def __init__(self, rows: Sequence[str]) -> None:
        super().__init__([row.translate(str.maketrans("%.P", "#GS")) for row in rows])


class WeightedMaze(Maze):
    """A step costs `base` to the power of the x or the y that it leads to."""

    def __init__(self, rows: Sequence[str], base: float, axis: str) -> None:
        super().__init__(rows)
        self._base = base
        self._axis = "xy".index(axis)

    def successors(self, state: Square) -> list[tuple[Square, str, float]]:
        steps = super().successors(state)
        return [(square, action, self._base ** square[self._axis]) for square, action, _ in steps]

    def heuristic(self, state: Square) -> float:
        return 0
