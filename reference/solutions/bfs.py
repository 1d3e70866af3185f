"""Breadth-first search."""

from collections import deque
from collections.abc import Hashable

from exercises import Node, Problem, Trace


def bfs(problem: Problem, trace: Trace) -> Node | None:
    start = Node(problem.start)  # step 1
    if problem.is_goal(start.state):
        return start
    open = deque([start])
    closed: list[Node] = []
    reached: set[Hashable] = {start.state}
    while open:  # step 2
        trace(open, closed)
        node = open.popleft()
        closed.append(node)
        for state, _action, _cost in problem.successors(node.state):  # step 3
            if state not in reached:
                reached.add(state)
                child = Node(state, node)
                open.append(child)
                if problem.is_goal(state):  # step 4
                    return child
    return None
