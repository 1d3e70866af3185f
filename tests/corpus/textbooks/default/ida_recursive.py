from math import inf

from exercises import Node


def ida_star(problem, trace):
    def search(node, bound):
        f = node.g + problem.heuristic(node.state)
        if f > bound:
            return f
        if problem.is_goal(node.state):
            return node
        least = inf
        for state, _, cost in problem.successors(node.state):
            if state not in node.path():
                result = search(Node(state, node, node.g + cost), bound)
                if isinstance(result, Node):
                    return result
                least = min(least, result)
        return least

    result = problem.heuristic(problem.start)
    while not isinstance(result, Node):
        if result == inf:
            return None
        result = search(Node(problem.start), result)
    return result
