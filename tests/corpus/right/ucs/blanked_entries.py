import heapq
import itertools

from exercises import Node


def ucs(problem, trace):
    heap, finder, closed = [], {}, set()
    counter = itertools.count()

    def add(node):
        if node.state in finder:
            finder[node.state][-1] = None
        finder[node.state] = [node.g, not problem.is_goal(node.state), next(counter), node]
        heapq.heappush(heap, finder[node.state])

    add(Node(problem.start))
    while finder:
        trace(heap, closed)
        node = None
        while node is None:
            node = heapq.heappop(heap)[-1]
        del finder[node.state]
        closed.add(node.state)
        if problem.is_goal(node.state):
            return node
        for s, a, c in problem.successors(node.state):
            if s not in closed and (s not in finder or node.g + c < finder[s][0]):
                add(Node(s, node, node.g + c, a))
    return None
