"""Uniform-cost search."""

from collections.abc import Hashable
from heapq import heappop, heappush
from itertools import count

from exercises import Node, Problem, Trace


def ucs(problem: Problem, trace: Trace) -> Node | None:
    ticket = count()  # settles ties, so that nodes are never compared
    open: list[tuple[float, bool, int, Node]] = []

    def add(node: Node) -> None:
        heappush(open, (node.g, not problem.is_goal(node.state), next(ticket), node))

    add(Node(problem.start))  # step 1
    closed: set[Hashable] = set()
    while open:  # step 2
        trace(open, closed)
        node = heappop(open)[-1]
        if node.state in closed:  # superseded by a cheaper path
            continue
        closed.add(node.state)
        if problem.is_goal(node.state):  # step 3
            return node
        for state, _action, cost in problem.successors(node.state):  # step 4
            add(Node(state, node, node.g + cost))
    return None
