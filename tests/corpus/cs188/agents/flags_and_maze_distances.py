from itertools import permutations

import pacman
import search
import util
from game import Actions, Agent, Directions

WAYS = [Directions.NORTH, Directions.SOUTH, Directions.EAST, Directions.WEST]


def steps(walls, square):
    for way in WAYS:
        east, north = Actions.directionToVector(way)
        x, y = int(square[0] + east), int(square[1] + north)
        if not walls[x][y]:
            yield (x, y), way


class CornersProblem:
    def __init__(self, game: pacman.GameState):
        self.walls = game.getWalls()
        self.square = game.getPacmanPosition()
        self.corners = [
            (x, y) for x in (1, self.walls.width - 2) for y in (1, self.walls.height - 2)
        ]

    def getStartState(self):
        return self.square, (False,) * 4

    def isGoalState(self, state):
        return all(state[1])

    def getSuccessors(self, state):
        moves = []
        for square, way in steps(self.walls, state[0]):
            seen = tuple(state[1][i] or square == self.corners[i] for i in range(4))
            moves.append(((square, seen), way, 1))
        return moves


def cornersHeuristic(state, problem):
    left = [problem.corners[i] for i in range(4) if not state[1][i]]
    return min(tour(state[0], order) for order in permutations(left))


def tour(square, order):
    return sum(map(util.manhattanDistance, (square, *order), order))


class Walk:
    def __init__(self, walls, start, is_goal):
        self.walls, self.start, self.isGoalState = walls, start, is_goal

    def getStartState(self):
        return self.start

    def getSuccessors(self, state):
        return [(square, way, 1) for square, way in steps(self.walls, state)]


def foodHeuristic(state, problem):
    square, dots = state
    known = problem.heuristicInfo
    for dot in dots.asList():
        if (square, dot) not in known:
            walk = Walk(problem.walls, square, dot.__eq__)
            known[square, dot] = len(search.breadthFirstSearch(walk))
    return max((known[square, dot] for dot in dots.asList()), default=0)


class ClosestDotSearchAgent(Agent):
    def findPathToClosestDot(self, game):
        walk = Walk(game.getWalls(), game.getPacmanPosition(), lambda square: game.hasFood(*square))
        return search.breadthFirstSearch(walk)
