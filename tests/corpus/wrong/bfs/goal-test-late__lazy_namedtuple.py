import collections

Entry = collections.namedtuple("Entry", "state parent")


def bfs(problem, trace):
    first = Entry(problem.start, None)
    fringe = collections.deque()
    fringe.append(first)
    visited = set()
    while fringe:
        trace(fringe, visited)
        cur = fringe.popleft()
        if cur.state in visited:
            continue
        visited.add(cur.state)
        if problem.is_goal(cur.state):
            return cur
        for succ in problem.successors(cur.state):
            nxt = Entry(succ[0], cur)
            fringe.append(nxt)
    return None
