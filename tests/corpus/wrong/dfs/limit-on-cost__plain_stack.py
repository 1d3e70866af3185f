from exercises import Node


def dfs(problem, trace, limit):
    root = Node(problem.start)
    if problem.is_goal(root.state):
        return root
    stack = [root]
    closed = []
    while stack:
        trace(stack, closed)
        node = stack.pop()
        closed.append(node)
        if node.g >= limit:
            continue
        for state, action, cost in problem.successors(node.state):
            if state in node.path():
                continue
            child = Node(state, node, node.g + cost, action)
            if problem.is_goal(state):
                return child
            stack.append(child)
    return None
