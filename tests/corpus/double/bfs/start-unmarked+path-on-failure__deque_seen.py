from collections import deque

from exercises import Node


def bfs(problem, trace):
    root = Node(problem.start)
    if problem.is_goal(root.state):
        return root
    frontier = deque([root])
    seen = set()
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
            if problem.is_goal(state):
                return child
            frontier.append(child)
    return node
