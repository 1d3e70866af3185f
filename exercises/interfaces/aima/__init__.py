"""The `Problem` and `Node` of aima-python, for the book's 3rd and 4th editions alike."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from math import inf
from types import MappingProxyType
from typing import Any

from exercises.interfaces.adapter import Adapter, Case
from exercises.interfaces.aima import search, utils
from exercises.interfaces.kit import path_to
from exercises.recorder import Uncopied

HEADING = '''\
"""{instructions}
"""

from exercises.interfaces.aima.search import Node
from exercises.interfaces.aima.utils import PriorityQueue
'''


class Problem(Uncopied):
    """Asking for a state's actions is expanding it."""

    def __init__(self, case: Case) -> None:
        self.initial = case.start
        self.goal_test = self.is_goal = case.is_goal
        self._case = case

    @property
    def goal(self) -> object:
        """A list where there are several, as in aima-python."""
        return self._case.goals[0] if len(self._case.goals) == 1 else self._case.goals

    def actions(self, state: Any) -> list[str]:
        return [action for _, action, _ in self._case.expand(state)]

    def result(self, state: Any, action: object) -> Any:
        return self._case.move(state, action)[0]

    def action_cost(self, state: Any, action: object, result: Any = None) -> float:
        return self._case.move(state, action)[2]

    def path_cost(self, c: float, state1: Any, action: object, state2: Any) -> float:
        return c + self.action_cost(state1, action)

    def h(self, node: Any) -> float:
        return self._case.heuristic(getattr(node, "state", node))


class Aima(Adapter):
    file = "search.py"
    functions = MappingProxyType(
        {
            "bfs": "breadth_first_graph_search",
            "dfs-unlimited": "depth_first_graph_search",
            "dfs": "depth_limited_search",
            "ids": "iterative_deepening_search",
            "ucs": "uniform_cost_search",
            "astar": "astar_search",
        }
    )
    parameters = "problem, limit"
    modules = MappingProxyType({"search": search, "utils": utils})

    def path(self, function: Callable[..., Any], case: Case) -> list[Hashable] | None:
        node = function(Problem(case), *([] if case.limit is None else [case.limit]))
        # The 4th edition's code gives failure and cutoff as nodes of infinite cost.
        if node is None or isinstance(node, str) or getattr(node, "path_cost", 0) == inf:
            return None
        return [*path_to(node)]

    def heading(self, say: Callable[..., str]) -> str:
        return HEADING.format(instructions=say("adapter:aima"))

    def signature(self, inputs: tuple[str, ...]) -> str:
        return "problem, limit" if "limit" in inputs else "problem"
