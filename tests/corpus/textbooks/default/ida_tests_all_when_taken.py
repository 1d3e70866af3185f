from exercises import Node


def ida_star(problem, trace):
    over = [0]
    while over:
        bound, over, stack = min(over), [], [Node(problem.start)]
        while stack:
            trace(stack, [])
            node = stack.pop()
            if (f := node.g + problem.heuristic(node.state)) > bound:
                over.append(f)
            elif problem.is_goal(node.state):
                return node
            elif node.state not in node.path()[:-1]:
                stack += [Node(s, node, node.g + c) for s, _, c in problem.successors(node.state)]
