"""Greedy best-first search."""

from collections.abc import Hashable
from heapq import heappop, heappush
from itertools import count

from exercises import Node, Problem, Trace


def greedy(problem: Problem, trace: Trace) -> Node | None:
    ticket = count()  # settles ties, so that nodes are never compared
    open: list[tuple[float, int, Node]] = []
    reached: set[Hashable] = set()

    def add(node: Node) -> None:
        if node.state not in reached:
            reached.add(node.state)
            heappush(open, (problem.heuristic(node.state), next(ticket), node))

    add(Node(problem.start))  # step 1
    closed: list[Node] = []
    while open:  # step 2
        trace(open, closed)
        node = heappop(open)[-1]
        closed.append(node)
        if problem.is_goal(node.state):  # step 3
            return node
        for state, _action, cost in problem.successors(node.state):  # step 4
            add(Node(state, node, node.g + cost))
    return None
