from collections import deque

from exercises import Node


def bfs(problem, trace):
    root = Node(problem.start)
    frontier = deque([root])
    seen = {problem.start}
    closed = []
    while frontier:
        trace(frontier, closed)
        node = frontier.popleft()
        closed.append(node)
        for state, action, cost in problem.successors(node.state):
            if state in seen:
                continue
            seen.add(state)
            child = Node(state, node, node.g + cost, action)
            frontier.append(child)
        if problem.is_goal(node.state):
            return node
    return None
