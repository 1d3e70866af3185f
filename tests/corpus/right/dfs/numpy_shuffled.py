import numpy as np

from exercises import Node


def dfs(problem, trace, limit):
    rng = np.random.default_rng(7)
    start = Node(problem.start)
    if problem.is_goal(start.state):
        return start
    open_list, close_list = [start], []
    while len(open_list) != 0:
        trace(open_list, close_list)
        node = open_list.pop(-1)
        close_list.append(node.state)
        if node.depth < limit:
            moves = problem.successors(node.state)
            for i in rng.permutation(len(moves)):
                if moves[i][0] not in node.path():
                    open_list.append(Node(moves[i][0], node))
                    if problem.is_goal(moves[i][0]):
                        return open_list[-1]
    return None
