from heapq import heappop, heappush
from itertools import count

from exercises import Node


def ucs(problem, trace):
    serial = count()
    fringe, explored = [(problem.start, 0, next(serial), Node(problem.start))], set()
    while fringe:
        trace(fringe, explored)
        state, g, _, current = heappop(fringe)
        if problem.is_goal(state):
            return current
        if state not in explored:
            explored.add(state)
            for child, action, cost in problem.successors(state):
                if child not in explored:
                    node = Node(child, current, g + cost, action)
                    heappush(fringe, (child, node.g, next(serial), node))
    return None
