from exercises import Node


def dfs(problem, trace, limit):
    root = Node(problem.start)
    if problem.is_goal(root.state):
        return root
    stack = [root]
    closed = []
    shallowest = {root.state: 0}
    while stack:
        trace(stack, closed)
        node = stack.pop()
        closed.append(node)
        if node.depth >= limit:
            continue
        for state, action, cost in problem.successors(node.state):
            if state in shallowest and shallowest[state] <= node.depth + 1:
                continue
            shallowest[state] = node.depth + 1
            child = Node(state, node, node.g + cost, action)
            if problem.is_goal(state):
                return child
            stack.append(child)
    return None
