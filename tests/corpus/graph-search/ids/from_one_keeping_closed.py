from itertools import count

from exercises import Node


def bounded(problem, trace, limit, closed):
    stack, cut = [Node(problem.start)], False
    while True:
        trace(stack, closed)
        if not stack:
            return "cutoff" if cut else None
        node = stack.pop()
        closed.add(node.state)
        if node.depth >= limit:
            cut = True
            continue
        for state, _, _ in problem.successors(node.state):
            if problem.is_goal(state):
                return Node(state, node)
            if state not in node.path():
                stack.append(Node(state, node))


def ids(problem, trace):
    if problem.is_goal(problem.start):
        return Node(problem.start)
    closed = set()
    for limit in count(1):
        result = bounded(problem, trace, limit, closed)
        if result != "cutoff":
            return result
