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
        if problem.is_goal(node.state):
            return node
        for state, action, cost in problem.successors(node.state):
            if state in seen:
                continue
            seen.add(state)
            child = Node(state, node, node.g + cost, action)
            frontier.append(child)
    return None
