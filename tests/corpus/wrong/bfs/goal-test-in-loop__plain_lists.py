from exercises import Node


def bfs(problem, trace):
    fringe, closed = [Node(problem.start)], []
    while fringe:
        trace(fringe, closed)
        current = fringe.pop(0)
        closed.append(current)
        for state, action, cost in problem.successors(current.state):
            if problem.is_goal(current.state):
                return current
            if all(node.state != state for node in fringe + closed):
                fringe.append(Node(state, current, current.g + cost, action))
    return None
