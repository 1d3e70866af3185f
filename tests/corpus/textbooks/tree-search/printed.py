from exercises import Node


def search(problem, trace, in_front, limit=None):
    OPEN, CLOSED = [Node(problem.start)], []
    if problem.is_goal(problem.start):
        return OPEN[0]
    while OPEN:
        trace(OPEN, CLOSED)
        n = OPEN.pop(0)
        CLOSED.append(n)
        if n.depth == limit:
            continue
        children = [Node(state, n) for state, _, _ in problem.successors(n.state)]
        OPEN = children + OPEN if in_front else OPEN + children
        for child in children:
            if problem.is_goal(child.state):
                return child


def bfs(problem, trace):
    return search(problem, trace, False)


def dfs(problem, trace, limit):
    return search(problem, trace, True, limit)


def dfs_unlimited(problem, trace):
    return search(problem, trace, True)


def ucs(problem, trace):
    OPEN, CLOSED = [Node(problem.start)], []
    while OPEN:
        trace(OPEN, CLOSED)
        OPEN.sort(key=lambda n: (n.g, not problem.is_goal(n.state)))
        n = OPEN.pop(0)
        CLOSED.append(n)
        if problem.is_goal(n.state):
            return n
        OPEN += [Node(state, n, n.g + cost) for state, _, cost in problem.successors(n.state)]
