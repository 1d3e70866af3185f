from collections import deque

import numpy as np

from exercises import Node


def bfs(problem, trace):
    start = Node(problem.start)
    if problem.is_goal(start.state):
        return start
    open_list, close_list, met = deque([(start, np.int64(0))]), [], {start.state}
    while len(open_list) != 0:
        trace(open_list, close_list)
        node, level = open_list.popleft()
        close_list.append((len(close_list) + 1, node))
        children = []
        for s, a, c in problem.successors(node.state):
            if s not in met:
                met.add(s)
                children.append(Node(s, node, np.float64(node.g + c), a))
        open_list.extend((child, level + 1) for child in children)
        hits = np.flatnonzero([problem.is_goal(child.state) for child in children])
        if hits.size:
            return children[hits[0]]
    return None
