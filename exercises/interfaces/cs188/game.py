"""Stands in for the project's `game` where a submission has none: directions and grids."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from typing import Any, ClassVar

from exercises.interfaces.cs188.absent import absent_from

_CLOCKWISE = ("North", "East", "South", "West")
_STEPS = {"North": (0, 1), "South": (0, -1), "East": (1, 0), "West": (-1, 0), "Stop": (0, 0)}


def _turned(quarters: int) -> dict[str, str]:
    turns = {way: _CLOCKWISE[(index + quarters) % 4] for index, way in enumerate(_CLOCKWISE)}
    return {**turns, "Stop": "Stop"}


class Directions:
    NORTH, EAST, SOUTH, WEST = _CLOCKWISE
    STOP = "Stop"
    RIGHT: ClassVar = _turned(1)
    REVERSE: ClassVar = _turned(2)
    LEFT: ClassVar = _turned(3)


class Agent:
    def __init__(self, index: int = 0) -> None:
        self.index = index


class Grid:
    """`grid[x][y]` is true or false."""

    def __init__(self, width: int, height: int, initialValue: bool = False) -> None:
        self.width, self.height = width, height
        self.data = [[initialValue] * height for _ in range(width)]

    def __getitem__(self, x: int) -> list[bool]:
        return self.data[x]

    def __setitem__(self, x: int, column: list[bool]) -> None:
        self.data[x] = column

    def __eq__(self, other: object) -> bool:
        return self.data == getattr(other, "data", None)

    def __hash__(self) -> int:
        return hash(tuple(map(tuple, self.data)))

    def __repr__(self) -> str:
        return f"Grid({self.asList()})"

    def copy(self) -> Grid:
        twin = copy(self)
        twin.data = list(map(list, self.data))
        return twin

    deepCopy = copy

    def shallowCopy(self) -> Grid:
        return copy(self)

    def count(self, item: bool = True) -> int:
        return sum(column.count(item) for column in self.data)

    def asList(self, key: bool = True) -> list[tuple[int, int]]:
        columns = enumerate(self.data)
        return [(x, y) for x, column in columns for y, cell in enumerate(column) if cell == key]


class Actions:
    _directions = _STEPS
    _directionsAsList: ClassVar = list(_STEPS.items())
    reverseDirection = staticmethod(Directions.REVERSE.__getitem__)

    @staticmethod
    def directionToVector(direction: str, speed: float = 1.0) -> tuple[float, float]:
        east, north = _STEPS[direction]
        return east * speed, north * speed

    @staticmethod
    def vectorToDirection(vector: Sequence[float]) -> str:
        east, north = vector
        ways = (way for way, (x, y) in _STEPS.items() if x * east + y * north > 0)
        return next(ways, Directions.STOP)

    @staticmethod
    def getSuccessor(position: Sequence[float], action: str) -> tuple[float, float]:
        east, north = Actions.directionToVector(action)
        return position[0] + east, position[1] + north

    @staticmethod
    def getLegalNeighbors(position: Sequence[float], walls: Any) -> list[tuple[int, int]]:
        """The square itself is among them."""
        near = ((round(position[0]) + x, round(position[1]) + y) for x, y in _STEPS.values())
        inside = ((x, y) for x, y in near if 0 <= x < walls.width and 0 <= y < walls.height)
        return [(x, y) for x, y in inside if not walls[x][y]]


__getattr__ = absent_from("game")
