import heapq
from fractions import Fraction

from exercises import Node


def ucs(problem, trace):
    root = Node(problem.start, g=Fraction(0))
    if problem.is_goal(root.state):
        return root
    agenda, closed, n = [(root.g, 0, root)], {}, 0
    while True:
        trace(agenda, closed)
        if not agenda:
            return None
        g, _, node = heapq.heappop(agenda)
        if node.state in closed:
            continue
        closed[node.state] = g
        if problem.is_goal(node.state):
            return node
        for state, action, cost in problem.successors(node.state):
            if state not in closed:
                n -= 1
                child = Node(state, node, g + Fraction(str(cost)), action)
                heapq.heappush(agenda, (child.g, n, child))
