import collections

Entry = collections.namedtuple("Entry", "state parent")


def bfs(problem, trace):
    first = Entry(problem.start, None)
    if problem.is_goal(first.state):
        return first
    fringe = collections.deque()
    fringe.append(first)
    visited = set()
    while fringe:
        cur = fringe.popleft()
        if cur.state in visited:
            continue
        visited.add(cur.state)
        for succ in problem.successors(cur.state):
            nxt = Entry(succ[0], cur)
            if problem.is_goal(nxt.state):
                return nxt
            fringe.append(nxt)
    return cur
