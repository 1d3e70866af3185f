from exercises import Node


def dfs(problem, trace, limit):
    def below(node, path):
        if len(path) <= limit:
            kids = [Node(m[0], node) for m in problem.successors(node.state) if m[0] not in path]
            yield from kids
            for kid in reversed(kids):
                yield from below(kid, path | {kid.state})

    root = Node(problem.start)
    if problem.is_goal(root.state):
        return root
    return next((n for n in below(root, {root.state}) if problem.is_goal(n.state)), None)
