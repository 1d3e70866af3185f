"""All that student code may see: Node, the problems and the recorder."""

from exercises.node import Node, Trace
from exercises.problems.base import Problem, TwoWayProblem

__all__ = ["Node", "Problem", "Trace", "TwoWayProblem"]
