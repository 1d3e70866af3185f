from exercises import Node


def search(problem, trace, key):
    waiting, done = [Node(problem.start)], set()
    while waiting:
        trace(waiting, done)
        node = min(waiting, key=key)
        waiting.remove(node)
        if problem.is_goal(node.state):
            return node
        done.add(node.state)
        moves = problem.successors(node.state)
        waiting += [Node(s, node, node.g + cost) for s, _, cost in moves if s not in done]


def bfs(problem, trace):
    return search(problem, trace, lambda node: node.depth)


def dfs_unlimited(problem, trace):
    return search(problem, trace, lambda node: -node.depth)


def ucs(problem, trace):
    return search(problem, trace, lambda node: node.g)
