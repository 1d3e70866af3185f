import heapq

from exercises import Node


def ucs(problem, trace):
    heap = [(0, False, 0, Node(problem.start))]
    seen, closed = {problem.start}, []
    while heap:
        trace(heap, closed)
        *_, current = heapq.heappop(heap)
        closed.append(current)
        if problem.is_goal(current.state):
            return current
        for state, action, cost in problem.successors(current.state):
            if state not in seen:
                seen.add(state)
                child = Node(state, current, current.g + cost, action)
                heapq.heappush(heap, (child.g, not problem.is_goal(state), len(seen), child))
    return None
