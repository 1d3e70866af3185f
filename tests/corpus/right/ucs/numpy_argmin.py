import numpy as np

from exercises import Node


def ucs(problem, trace):
    open_list, close_list = [Node(problem.start, g=np.float64(0))], set()
    while len(open_list) != 0:
        trace(open_list, close_list)
        costs = np.array([n.g for n in open_list])
        pick = int(np.argmin(costs))
        for i in np.flatnonzero(costs == costs[pick]):
            if problem.is_goal(open_list[i].state):
                return open_list[i]
        node = open_list.pop(pick)
        close_list.add(node.state)
        for s, a, c in problem.successors(node.state):
            if s in close_list or any(n.state == s and n.g <= node.g + c for n in open_list):
                continue
            open_list = [n for n in open_list if n.state != s]
            open_list.append(Node(s, node, node.g + c, a))
    return None
