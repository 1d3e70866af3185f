from bisect import insort
from typing import NamedTuple


class Entry(NamedTuple):
    state: object
    parent: object
    g: float


def ucs(problem, trace):
    def order(e):
        return e.parent.g, not problem.is_goal(e.state)

    fringe = [Entry(problem.start, None, 0)]
    visited = set()
    while fringe:
        cur = fringe.pop(0)
        if cur.state not in visited:
            visited.add(cur.state)
            if problem.is_goal(cur.state):
                return cur
            for s, _, step in problem.successors(cur.state):
                if s not in visited:
                    insort(fringe, Entry(s, cur, cur.g + step), key=order)
    return None
