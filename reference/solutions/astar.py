"""A* search."""

from collections.abc import Hashable
from heapq import heappop, heappush
from itertools import count

from exercises import Node, Problem, Trace


def astar(problem: Problem, trace: Trace) -> Node | None:
    ticket = count()  # settles ties, so that nodes are never compared
    open: list[tuple[float, int, Node]] = []
    least: dict[Hashable, float] = {}

    def add(node: Node) -> None:
        if node.state not in least or node.g < least[node.state]:
            least[node.state] = node.g
            heappush(open, (node.g + problem.heuristic(node.state), next(ticket), node))

    add(Node(problem.start))  # step 1
    closed: set[Hashable] = set()
    while open:  # step 2
        trace(open, closed)
        node = heappop(open)[-1]
        if node.g > least[node.state]:  # superseded by a cheaper path
            continue
        closed.add(node.state)
        if problem.is_goal(node.state):  # step 3
            return node
        for state, _action, cost in problem.successors(node.state):  # step 4
            add(Node(state, node, node.g + cost))
    return None
