from exercises import Node


def graph_search(problem, trace, f):
    open, closed = [Node(problem.start)], []
    while open:
        trace(open, closed)
        node = open.pop(0)
        closed.append(node)
        if problem.is_goal(node.state):
            return node
        for state, _, cost in problem.successors(node.state):
            old = next((n for n in open + closed if n.state == state), None)
            if old is None:
                open.append(Node(state, node, node.g + cost))
            elif node.g + cost < old.g:
                old.parent, old.g = node, node.g + cost
                if old in closed:
                    closed.remove(old)
                    open.append(old)
        open.sort(key=f)
