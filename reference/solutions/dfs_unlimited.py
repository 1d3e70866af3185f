"""Depth-first search with no limit."""

from collections.abc import Hashable

from exercises import Node, Problem, Trace


def dfs_unlimited(problem: Problem, trace: Trace) -> Node | None:
    start = Node(problem.start)  # step 1
    if problem.is_goal(start.state):
        return start
    open = [start]  # the end of the list is the front of OPEN
    closed: set[Hashable] = set()
    while open:  # step 2
        trace(open, closed)
        node = open.pop()
        if node.state in closed:  # a deeper entry was taken first
            continue
        closed.add(node.state)
        moves = problem.successors(node.state)  # step 3
        children = [Node(state, node) for state, _, _ in moves if state not in closed]
        open.extend(reversed(children))
        for child in children:  # step 4
            if problem.is_goal(child.state):
                return child
    return None
