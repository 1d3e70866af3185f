import queue
from dataclasses import dataclass


@dataclass(eq=False)
class SearchNode:
    state: object
    parent: object = None


def bfs(problem, trace):
    """Breadth-first search with a FIFO queue."""
    start = SearchNode(problem.start)
    q = queue.Queue()
    q.put(start)
    explored = set()
    discovered = {start.state: True}
    while not q.empty():
        trace(q, explored)
        current = q.get_nowait()
        explored.add(current.state)
        moves = problem.successors(current.state)
        if problem.is_goal(current.state):
            return current
        for s, _a, _c in moves:
            if not discovered.get(s):
                discovered[s] = True
                new = SearchNode(s, current)
                q.put(new)
    return None
