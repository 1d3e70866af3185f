"""Stands in for the project's `pacman`: a game with no ghosts, capsules or score."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from types import SimpleNamespace
from typing import Any

from exercises.interfaces.cs188.absent import absent_from
from exercises.interfaces.cs188.game import Actions, Directions, Grid

Square = tuple[int, int]


def _grid(rows: Sequence[str], mark: str) -> Grid:
    grid = Grid(len(rows[0]), len(rows))
    grid.data = [[cell == mark for cell in column] for column in zip(*rows[::-1], strict=True)]
    return grid


def _step(square: Square, action: str) -> Square:
    x, y = Actions.getSuccessor(square, action)
    return int(x), int(y)


class GameState:
    def __init__(self, rows: Sequence[str]) -> None:
        walls = _grid(rows, "%")
        layout = SimpleNamespace(walls=walls, width=walls.width, height=walls.height)
        self.data = SimpleNamespace(layout=layout, food=_grid(rows, "."))
        (self._square,) = _grid(rows, "P").asList()

    def getPacmanPosition(self) -> Square:
        return self._square

    def getWalls(self) -> Any:
        return self.data.layout.walls

    def getFood(self) -> Any:
        return self.data.food

    def hasWall(self, x: int, y: int) -> Any:
        return self.getWalls()[x][y]

    def hasFood(self, x: int, y: int) -> Any:
        return self.getFood()[x][y]

    def getNumFood(self) -> Any:
        return self.getFood().count()

    def getCapsules(self) -> list[Square]:
        return []

    getGhostPositions = getGhostStates = getCapsules

    def isWin(self) -> bool:
        return not self.getNumFood()

    def isLose(self) -> bool:
        return False

    def getLegalActions(self, agentIndex: int = 0) -> list[str]:
        return [way for way in Actions._directions if not self.hasWall(*_step(self._square, way))]

    getLegalPacmanActions = getLegalActions

    def deepCopy(self) -> GameState:
        twin = copy(self)
        twin.data = SimpleNamespace(layout=self.data.layout, food=self.getFood().copy())
        return twin

    def generatePacmanSuccessor(self, action: str) -> GameState:
        if action not in self.getLegalActions():
            raise ValueError(action)
        after = self.deepCopy()
        x, y = after._square = _step(self._square, action)
        after.getFood()[x][y] = False
        return after

    def generateSuccessor(self, agentIndex: int, action: str) -> GameState:
        return self.generatePacmanSuccessor(action)

    def _key(self) -> object:
        return self._square, self.getFood()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameState) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())


class FoodSearchProblem:
    """For a searchAgents.py that has none. A state is the square and the grid of dots."""

    def __init__(self, game: GameState) -> None:
        self.startingGameState = game
        self.start = (game.getPacmanPosition(), game.getFood())
        self.walls = game.getWalls()
        self.heuristicInfo: dict[Any, Any] = {}

    def getStartState(self) -> tuple[Square, Grid]:
        return self.start

    def isGoalState(self, state: tuple[Square, Grid]) -> bool:
        return not state[1].count()

    def getSuccessors(self, state: tuple[Square, Grid]) -> list[tuple[object, str, int]]:
        moves: list[tuple[object, str, int]] = []
        for way in Actions._directions:
            x, y = _step(state[0], way)
            if way != Directions.STOP and not self.walls[x][y]:
                dots = state[1].copy()
                dots[x][y] = False
                moves.append((((x, y), dots), way, 1))
        return moves


__getattr__ = absent_from("pacman")
