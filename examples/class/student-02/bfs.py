from collections import deque

from exercises import Node


def bfs(problem, trace):
    queue = deque([Node(problem.start)])
    seen = {problem.start}
    closed = []
    while queue:
        trace(queue, closed)
        current = queue.popleft()
        closed.append(current)
        if problem.is_goal(current.state):
            return current
        for state, action, cost in problem.successors(current.state):
            if state not in seen:
                seen.add(state)
                queue.append(Node(state, current, current.g + cost, action))
    return None
