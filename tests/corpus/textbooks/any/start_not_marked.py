from exercises import Node


def bfs(problem, trace):
    frontier, reached = [Node(problem.start)], set()
    while frontier:
        trace(frontier, reached)
        node = frontier.pop(0)
        if problem.is_goal(node.state):
            return node
        for state, _, _ in problem.successors(node.state):
            if problem.is_goal(state):
                return Node(state, node)
            if state not in reached:
                reached.add(state)
                frontier.append(Node(state, node))


def ucs(problem, trace):
    frontier, best = [Node(problem.start)], {}
    while frontier:
        trace(frontier, best)
        frontier.sort(key=lambda node: -node.g)
        node = frontier.pop()
        if problem.is_goal(node.state):
            return node
        for state, _, cost in problem.successors(node.state):
            if node.g + cost < best.get(state, float("inf")):
                best[state] = node.g + cost
                frontier.append(Node(state, node, node.g + cost))
