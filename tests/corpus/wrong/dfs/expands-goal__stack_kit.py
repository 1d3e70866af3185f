from exercises import Node


def dfs(problem, trace, limit):
    root = Node(problem.start)
    stack = [root]
    closed = []
    while stack:
        trace(stack, closed)
        node = stack.pop()
        closed.append(node)
        moves = problem.successors(node.state) if node.depth < limit else []
        for state, action, cost in moves:
            if state in node.path():
                continue
            child = Node(state, node, node.g + cost, action)
            stack.append(child)
        if problem.is_goal(node.state):
            return node
    return None
