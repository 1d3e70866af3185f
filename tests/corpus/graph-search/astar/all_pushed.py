from queue import PriorityQueue

from exercises import Node


def astar(problem, trace):
    open, closed, pushed = PriorityQueue(), {}, 0
    open.put((0, 0, 0, Node(problem.start)))
    while not open.empty():
        trace(open, closed)
        node = open.get()[-1]
        if node.state in closed and closed[node.state] <= node.g:
            continue
        closed[node.state] = node.g
        if problem.is_goal(node.state):
            return node
        for state, _, cost in problem.successors(node.state):
            h, pushed = problem.heuristic(state), pushed + 1
            open.put((node.g + cost + h, h, -pushed, Node(state, node, node.g + cost)))
