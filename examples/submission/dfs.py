"""A sample submission, written by a model. This file goes one level too deep."""

from exercises import Node


def dfs(problem, trace, limit):
    stack, closed = [Node(problem.start)], []
    if problem.is_goal(problem.start):
        return stack[0]
    while stack:
        trace(stack, closed)
        node = stack.pop()
        closed.append(node)
        if node.depth > limit:
            continue
        for state, _action, _cost in problem.successors(node.state):
            if problem.is_goal(state):
                return Node(state, node)
            if state not in node.path():
                stack.append(Node(state, node))
    return None
