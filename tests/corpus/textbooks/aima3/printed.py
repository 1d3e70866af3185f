from itertools import count


class Node:
    def __init__(self, state, parent=None, path_cost=0):
        self.state, self.parent, self.path_cost = state, parent, path_cost


def children(problem, node):
    return [Node(s, node, node.path_cost + cost) for s, _, cost in problem.successors(node.state)]


def bfs(problem, trace):
    node = Node(problem.start)
    if problem.is_goal(node.state):
        return node
    frontier, explored = {node.state: node}, set()
    while frontier:
        trace(frontier, explored)
        node = frontier.pop(next(iter(frontier)))
        explored.add(node.state)
        for child in children(problem, node):
            if child.state not in explored and child.state not in frontier:
                if problem.is_goal(child.state):
                    return child
                frontier[child.state] = child
    return "failure"


def dfs_unlimited(problem, trace):
    frontier, explored = {problem.start: Node(problem.start)}, set()
    while frontier:
        trace(frontier, explored)
        _, node = frontier.popitem()
        if problem.is_goal(node.state):
            return node
        explored.add(node.state)
        for child in children(problem, node):
            if child.state not in explored and child.state not in frontier:
                frontier[child.state] = child
    return "failure"


def graph_search(problem, trace, f):
    frontier, explored = {problem.start: Node(problem.start)}, set()
    while frontier:
        trace(frontier, explored)
        node = frontier.pop(min(frontier.values(), key=f).state)
        if problem.is_goal(node.state):
            return node
        explored.add(node.state)
        for child in children(problem, node):
            if (child.state not in explored and child.state not in frontier) or (
                child.state in frontier and frontier[child.state].path_cost > child.path_cost
            ):
                frontier[child.state] = child
    return "failure"


def ucs(problem, trace):
    return graph_search(problem, trace, lambda node: node.path_cost)


def astar(problem, trace):
    return graph_search(problem, trace, lambda node: node.path_cost + problem.heuristic(node.state))


def recursive_dls(node, problem, limit):
    if problem.is_goal(node.state):
        return node
    if limit == 0:
        return "cutoff"
    cutoff_occurred = False
    for child in children(problem, node):
        result = recursive_dls(child, problem, limit - 1)
        if result == "cutoff":
            cutoff_occurred = True
        elif result != "failure":
            return result
    return "cutoff" if cutoff_occurred else "failure"


def dfs(problem, trace, limit):
    return recursive_dls(Node(problem.start), problem, limit)


def ids(problem, trace):
    for depth in count():
        result = dfs(problem, trace, depth)
        if result != "cutoff":
            return result


def greedy(problem, trace):
    return graph_search(problem, trace, lambda node: problem.heuristic(node.state))
