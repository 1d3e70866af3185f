"""A sample submission, written by a model. This file keeps the first path to each state."""

from exercises import Node


def ucs(problem, trace):
    waiting, closed = {problem.start: Node(problem.start)}, set()
    while waiting:
        trace(waiting, closed)
        node = min(waiting.values(), key=lambda n: (n.g, not problem.is_goal(n.state)))
        del waiting[node.state]
        closed.add(node.state)
        if problem.is_goal(node.state):
            return node
        for state, _action, cost in problem.successors(node.state):
            if state not in closed and state not in waiting:
                waiting[state] = Node(state, node, node.g + cost)
    return None
