from heapq import heappop, heappush

from exercises import Node


def ucs(problem, trace):
    fringe, explored = [Node(problem.start)], set()
    while fringe:
        trace(fringe, explored)
        current = heappop(fringe)
        if problem.is_goal(current.state):
            return current
        if current.state not in explored:
            explored.add(current.state)
            for state, action, cost in problem.successors(current.state):
                heappush(fringe, Node(state, current, current.g + cost, action))
    return None
