import heapq
from itertools import count

from exercises import Node


def ucs(problem, trace):
    tick = count()
    heap = [(0, True, next(tick), Node(problem.start))]
    closed = set()
    while heap:
        _, ordinary, _, node = heapq.heappop(heap)
        if node.state in closed:
            continue
        closed.add(node.state)
        if not ordinary:
            return node
        for state, action, cost in problem.successors(node.state):
            child = Node(state, node, node.g + cost, action)
            heapq.heappush(heap, (child.g, not problem.is_goal(state), next(tick), child))
    return None
