import heapq
import itertools

from exercises import Node


def bfs(problem, trace):
    ticket = itertools.count()
    heap = [(0, next(ticket), Node(problem.start))]
    if problem.is_goal(problem.start):
        return heap[0][2]
    depth_of = {problem.start: 0}
    closed = set()
    while heap:
        trace(heap, closed)
        depth, _, node = heapq.heappop(heap)
        closed.add(node.state)
        for state, action, cost in problem.successors(node.state):
            if state not in depth_of:
                depth_of[state] = depth + 1
                child = Node(state, node, node.g + cost, action)
                heapq.heappush(heap, (depth + 1, next(ticket), child))
                if problem.is_goal(state):
                    return child
    return None
