import heapq
from itertools import count

from exercises import Node


def ucs(problem, trace):
    tick = count()
    heap = [(0, False, next(tick), Node(problem.start))]
    closed = set()
    while heap:
        trace(heap, closed)
        node = heapq.heappop(heap)[-1]
        if node.state in closed:
            continue
        closed.add(node.state)
        if problem.is_goal(node.state):
            return node
        for state, action, cost in problem.successors(node.state):
            child = Node(state, node, node.g + cost, action)
            heapq.heappush(heap, (child.depth, not problem.is_goal(state), next(tick), child))
    return None
