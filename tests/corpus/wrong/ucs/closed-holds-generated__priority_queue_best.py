import math
from dataclasses import dataclass
from queue import PriorityQueue


@dataclass(eq=False)
class SearchNode:
    state: object
    parent: object = None
    g: float = 0


def ucs(problem, trace):
    """Dijkstra's algorithm, stopped at the first goal."""
    pq = PriorityQueue()
    pq.put((0, 0, 0, SearchNode(problem.start)))
    best = {problem.start: 0}
    pushes = 0
    while not pq.empty():
        trace(pq, best)
        current = pq.get_nowait()[-1]
        if current.g > best.get(current.state, math.inf):
            continue
        if problem.is_goal(current.state):
            return current
        for s, _a, c in problem.successors(current.state):
            total = current.g + c
            if total < best.get(s, math.inf):
                best[s] = total
                pushes += 1
                rank = 0 if problem.is_goal(s) else 1
                pq.put((total, rank, pushes, SearchNode(s, current, total)))
    return None
