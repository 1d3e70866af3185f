from exercises import Node


def dfs(problem, trace, limit):
    stack, closed = [Node(problem.start)], []
    if problem.is_goal(problem.start):
        return stack[0]
    while stack:
        trace(stack, closed)
        closed.append(node := stack.pop())
        if node.depth > limit:
            continue
        path = node.path()
        children = [Node(s, node) for s, _, _ in problem.successors(node.state) if s not in path]
        stack += reversed(children)
        if goals := [child for child in children if problem.is_goal(child.state)]:
            return goals[0]
    return None
