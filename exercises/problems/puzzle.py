"""Sliding puzzles. A state has one character per square, row by row; 0 is the blank."""

from __future__ import annotations

from exercises.problems.base import Problem

DIRECTIONS = (("left", 0, -1), ("up", -1, 0), ("right", 0, 1), ("down", 1, 0))


class Puzzle(Problem):
    """An action names the way the blank moves."""

    def __init__(self, start: str, goal: str, width: int) -> None:
        self.start = start
        self.goals = (goal,)
        self._goal = goal
        self._width = width
        height = len(start) // width
        self._moves = [
            [
                ((row + down) * width + column + right, action)
                for action, down, right in DIRECTIONS
                if 0 <= row + down < height and 0 <= column + right < width
            ]
            for row in range(height)
            for column in range(width)
        ]

    def is_goal(self, state: str) -> bool:
        return state == self._goal

    def successors(self, state: str) -> list[tuple[str, str, float]]:
        lifted = state.replace("0", " ")
        return [
            (lifted.replace(state[square], "0").replace(" ", state[square]), action, 1)
            for square, action in self._moves[state.index("0")]
        ]

    def heuristic(self, state: str) -> float:
        """The sum of each tile's distance from its place, in rows plus columns."""
        total = 0
        for square, tile in enumerate(state):
            if tile != "0":
                row, column = divmod(square, self._width)
                home_row, home_column = divmod(self._goal.index(tile), self._width)
                total += abs(row - home_row) + abs(column - home_column)
        return total
