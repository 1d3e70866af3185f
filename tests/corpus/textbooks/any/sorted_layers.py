from exercises import Node


def bfs(problem, trace):
    layer, seen = [Node(problem.start)], {problem.start}
    while layer:
        layer.sort(key=lambda node: node.state)
        below = []
        while layer:
            trace(layer + below, seen)
            node = layer.pop()
            if problem.is_goal(node.state):
                return node
            for state, _, _ in problem.successors(node.state):
                if state not in seen:
                    seen.add(state)
                    below.append(Node(state, node))
        layer = below
