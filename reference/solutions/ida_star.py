"""Iterative-deepening A*."""

from math import inf

from exercises import Node, Problem, Trace


def ida_star(problem: Problem, trace: Trace) -> Node | None:
    bound = problem.heuristic(problem.start)  # step 1
    while bound < inf:  # step 2
        open, cut_off = [Node(problem.start)], []
        while open:
            node = open.pop()
            if problem.is_goal(node.state):  # step 4
                return node
            path = node.path()
            for state, _action, cost in reversed(problem.successors(node.state)):  # step 3
                if state in path:
                    continue
                child = Node(state, node, node.g + cost)
                f = child.g + problem.heuristic(state)
                if f > bound:
                    cut_off.append(f)
                else:
                    open.append(child)
        bound = min(cut_off, default=inf)
    return None
