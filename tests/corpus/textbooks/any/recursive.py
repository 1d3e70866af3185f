from itertools import count

from exercises import Node


def dfs(problem, trace, limit, cut=None):
    def visit(node):
        trace([node], node.path())
        if problem.is_goal(node.state):
            return node
        if node.depth == limit:
            if cut is not None:
                cut.append(node)
            return None
        for state, _, _ in problem.successors(node.state):
            if state not in node.path() and (found := visit(Node(state, node))):
                return found

    return visit(Node(problem.start))


def ids(problem, trace):
    for limit in count():
        cut = []
        if (found := dfs(problem, trace, limit, cut)) or not cut:
            return found


def dfs_unlimited(problem, trace):
    seen = set()

    def visit(node):
        seen.add(node.state)
        if problem.is_goal(node.state):
            return node
        for state, _, _ in problem.successors(node.state):
            if state not in seen and (found := visit(Node(state, node))):
                return found

    return visit(Node(problem.start))
