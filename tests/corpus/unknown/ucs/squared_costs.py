from exercises import Node, Problem, Trace


def ucs(problem: Problem, trace: Trace) -> Node | None:
    waiting = {problem.start: Node(problem.start)}
    done = {}
    while waiting:
        trace(waiting, done)
        node = min(waiting.values(), key=lambda n: (n.g, not problem.is_goal(n.state)))
        done[node.state] = waiting.pop(node.state)
        if problem.is_goal(node.state):
            return node
        for state, action, cost in problem.successors(node.state):
            g = node.g + cost**2
            if state in done:
                continue
            if state not in waiting or g < waiting[state].g:
                waiting[state] = Node(state, node, g, action)
    return None
