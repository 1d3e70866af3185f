"""General graph search."""

from collections.abc import Callable, Hashable

from exercises import Node, Problem, Trace


def graph_search(problem: Problem, trace: Trace, f: Callable[[Node], float]) -> Node | None:
    open = {problem.start: Node(problem.start)}  # step 1
    closed: dict[Hashable, Node] = {}
    while open:  # step 2
        trace(open, closed)
        node = open.pop(min(open.values(), key=f).state)
        closed[node.state] = node
        if problem.is_goal(node.state):  # step 3
            return node
        for state, _action, cost in problem.successors(node.state):  # step 4
            known = open.get(state) or closed.get(state)
            if known is None or node.g + cost < known.g:
                closed.pop(state, None)
                open[state] = Node(state, node, node.g + cost)
    return None
