"""Problems, built from specs. A spec is plain JSON: a kind, and the arguments of its class."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from exercises.problems.andor import and_or_tree
from exercises.problems.base import Problem
from exercises.problems.classics import Jugs, Missionaries, Queens, Subsets
from exercises.problems.custom import Custom
from exercises.problems.data import Data
from exercises.problems.family import Family
from exercises.problems.graph import Graph
from exercises.problems.maze import Maze
from exercises.problems.pacman import ClosestDot, Corners, Food, WeightedMaze
from exercises.problems.puzzle import Puzzle
from exercises.problems.typed import typed_graph

KINDS: dict[str, Callable[..., Problem]] = {
    "graph": Graph,
    "typed": typed_graph,
    "puzzle": Puzzle,
    "family": Family,
    "queens": Queens,
    "subsets": Subsets,
    "jugs": Jugs,
    "missionaries": Missionaries,
    "maze": Maze,
    "weighted-maze": WeightedMaze,
    "corners": Corners,
    "food": Food,
    "closest-dot": ClosestDot,
    "and-or": and_or_tree,
    "python": Custom,
    "data": Data,
}


def build(spec: Mapping[str, Any]) -> Problem:
    arguments = dict(spec)
    return KINDS[arguments.pop("kind")](**arguments)
