from exercises import Node


def new_children(problem, node, seen):
    for state, _, _ in problem.successors(node.state):
        if state not in seen:
            seen.add(state)
            yield Node(state, node)
