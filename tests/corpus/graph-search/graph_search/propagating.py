from exercises import Node


def graph_search(problem, trace, f):
    nodes = {problem.start: Node(problem.start)}
    open, closed, moves = [nodes[problem.start]], [], {}

    def offer(parent, state, cost):
        if state not in nodes:
            nodes[state] = Node(state, parent, parent.g + cost)
            open.append(nodes[state])
        elif parent.g + cost < (node := nodes[state]).g:
            node.parent, node.g = parent, parent.g + cost
            for child, _, step in moves.get(state, ()):
                offer(node, child, step)

    while open:
        trace(open, closed)
        node = open.pop()
        closed.append(node)
        if problem.is_goal(node.state):
            return node
        moves[node.state] = problem.successors(node.state)
        for state, _, cost in moves[node.state]:
            offer(node, state, cost)
        open.sort(key=f, reverse=True)
