"""A sample submission, written by a model. This file filters repeats by CLOSED alone."""

from exercises import Node


def bfs(problem, trace):
    open_list, closed = [Node(problem.start)], []
    if problem.is_goal(problem.start):
        return open_list[0]
    while open_list:
        trace(open_list, closed)
        node = open_list.pop(0)
        closed.append(node.state)
        for state, _action, _cost in problem.successors(node.state):
            if problem.is_goal(state):
                return Node(state, node)
            if state not in closed:
                open_list.append(Node(state, node))
    return None
