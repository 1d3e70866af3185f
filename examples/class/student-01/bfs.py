from exercises import Node


def bfs(problem, trace):
    nodes, done = [Node(problem.start)], 0
    if problem.is_goal(problem.start):
        return nodes[0]
    known = {problem.start}
    while done < len(nodes):
        trace(nodes[done:], nodes[:done])
        parent = nodes[done]
        done += 1
        first_child = len(nodes)
        for state, _, _ in problem.successors(parent.state):
            if state not in known:
                known.add(state)
                nodes.append(Node(state, parent))
        for child in nodes[first_child:]:
            if problem.is_goal(child.state):
                return child
    return None
