from exercises import Node


def dfs(problem, trace, limit):
    root = Node(problem.start)
    pending, finished = [root], []

    def visit(node):
        trace(pending, finished)
        pending.remove(node)
        finished.append(node)
        if problem.is_goal(node.state):
            return node
        if node.depth >= limit:
            return None
        line = node.path()
        children = [Node(s, node) for s, _, _ in problem.successors(node.state) if s not in line]
        pending.extend(children)
        for child in children:
            if result := visit(child):
                return result
        return None

    return visit(root)
