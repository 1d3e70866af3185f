import heapq

from exercises import Node


def ucs(problem, trace):
    heap = [(0, False, Node(problem.start))]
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
            heapq.heappush(heap, (cost, not problem.is_goal(state), child))
    return None
