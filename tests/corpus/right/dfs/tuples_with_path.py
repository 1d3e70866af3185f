from collections import namedtuple

Link = namedtuple("Link", ["state", "parent"])


def dfs(problem, trace, limit):
    first = Link(problem.start, None)
    if problem.is_goal(problem.start):
        return first
    fringe = [(first, [problem.start])]
    visited = set()
    while fringe:
        trace(fringe, visited)
        cur, path = fringe.pop()
        visited.add(cur.state)
        if len(path) <= limit:
            succs = problem.successors(cur.state)
            succs.reverse()
            for s, _, _ in succs:
                if s not in path:
                    nxt = Link(s, cur)
                    if problem.is_goal(s):
                        return nxt
                    fringe.append((nxt, [*path, s]))
    return None
