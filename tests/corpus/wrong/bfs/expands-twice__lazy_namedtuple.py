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
        trace(fringe, visited)
        cur = fringe.popleft()
        visited.add(cur.state)
        for succ in problem.successors(cur.state):
            nxt = Entry(succ[0], cur)
            if nxt.state in visited:
                continue
            if problem.is_goal(nxt.state):
                return nxt
            fringe.append(nxt)
    return None
