"""Iterative deepening."""

from exercises import Node, Problem, Trace


def ids(problem: Problem, trace: Trace) -> Node | None:
    start = Node(problem.start)  # step 1
    if problem.is_goal(start.state):
        return start
    limit, was_cut_off = -1, True
    while was_cut_off:  # step 2
        limit, was_cut_off = limit + 1, False
        open = [start]
        closed: list[Node] = []
        while open:
            trace(open, closed)
            node = open.pop()
            closed.append(node)
            if node.depth == limit:  # step 3
                was_cut_off = True
                continue
            path = node.path()
            moves = problem.successors(node.state)  # step 4
            children = [Node(state, node) for state, _, _ in moves if state not in path]
            open.extend(reversed(children))
            for child in children:  # step 5
                if problem.is_goal(child.state):
                    return child
    return None
