import heapq
import itertools

from exercises import Node


def bfs(problem, trace):
    ticket = itertools.count()
    heap = [(0, next(ticket), Node(problem.start))]
    depth_of = {problem.start: 0}
    closed = set()
    while heap:
        trace(heap, closed)
        depth, _, node = heapq.heappop(heap)
        closed.add(node.state)
        if problem.is_goal(node.state):
            return node
        for state, action, cost in problem.successors(node.state):
            if state not in depth_of:
                depth_of[state] = depth + 1
                child = Node(state, node, node.g + cost, action)
                heapq.heappush(heap, (depth + 1, next(ticket), child))
    return None
