"""Depth-first search with a limit."""

from exercises import Node, Problem, Trace


def dfs(problem: Problem, trace: Trace, limit: int) -> Node | None:
    start = Node(problem.start)  # step 1
    if problem.is_goal(start.state):
        return start
    open = [start]  # the end of the list is the front of OPEN
    closed: list[Node] = []
    while open:  # step 2
        trace(open, closed)
        node = open.pop()
        closed.append(node)
        if node.depth >= limit:  # step 3
            continue
        path = node.path()
        moves = problem.successors(node.state)  # step 4
        children = [Node(state, node) for state, _, _ in moves if state not in path]
        open.extend(reversed(children))
        for child in children:  # step 5
            if problem.is_goal(child.state):
                return child
    return None
