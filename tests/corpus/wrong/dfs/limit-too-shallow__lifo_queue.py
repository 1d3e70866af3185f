from dataclasses import dataclass
from queue import LifoQueue


@dataclass(eq=False)
class SearchNode:
    state: object
    parent: object = None
    depth: int = 1
    above: frozenset = frozenset()


def dfs(problem, trace, limit):
    """Depth-limited search with a LIFO queue."""
    start = SearchNode(problem.start)
    if problem.is_goal(start.state):
        return start
    q = LifoQueue()
    q.put(start)
    explored = {}
    while not q.empty():
        trace(q, explored)
        current = q.get_nowait()
        explored[current.state] = current
        if current.depth < limit:
            branch = current.above | {current.state}
            for s, _a, _c in problem.successors(current.state):
                if s not in branch:
                    new = SearchNode(s, current, current.depth + 1, branch)
                    q.put(new)
                    if problem.is_goal(s):
                        return new
    return None
