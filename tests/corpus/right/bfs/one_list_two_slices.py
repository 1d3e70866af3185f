from exercises import Node


def bfs(problem, trace):
    # Everything before head is CLOSED, the rest is OPEN.
    nodes = [Node(problem.start)]
    index = {problem.start: 0}
    if problem.is_goal(problem.start):
        return nodes[0]
    head = 0
    while head < len(nodes):
        trace(nodes[head:], nodes[:head])
        parent = nodes[head]
        head += 1
        for move in problem.successors(parent.state):
            if index.setdefault(move[0], len(nodes)) == len(nodes):
                nodes.append(Node(move[0], parent))
                if problem.is_goal(move[0]):
                    return nodes[-1]
    return None
