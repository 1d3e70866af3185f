from exercises import Node


def search(problem, node, remaining):
    if remaining == 0:
        return None
    children = [Node(s, node) for s, _, _ in problem.successors(node.state)]
    for child in children:
        if problem.is_goal(child.state):
            return child
    for child in children:
        found = search(problem, child, remaining - 1)
        if found is not None:
            return found
    return None


def dfs(problem, trace, limit):
    root = Node(problem.start)
    if problem.is_goal(root.state):
        return root
    return search(problem, root, limit)
