from exercises import Node


def search(problem, trace, key):
    waiting, least = [Node(problem.start)], {}
    while waiting:
        trace(waiting, None)
        node = min(reversed(waiting), key=key)
        waiting.remove(node)
        if least.get(node.state, float("inf")) <= key(node):
            continue
        least[node.state] = key(node)
        if problem.is_goal(node.state):
            return node
        waiting += [Node(s, node, node.g + cost) for s, _, cost in problem.successors(node.state)]


def bfs(problem, trace):
    return search(problem, trace, lambda node: node.depth)


def ucs(problem, trace):
    return search(problem, trace, lambda node: node.g)


def astar(problem, trace):
    return search(problem, trace, lambda node: node.g + problem.heuristic(node.state))
