from collections import deque

from exercises import Node


def dfs_unlimited(problem, trace):
    root = Node(problem.start)
    if problem.is_goal(root.state):
        return root
    fringe, done = deque([root]), []
    while fringe:
        trace(fringe, done)
        node = fringe.popleft()
        done.append(node.state)
        for state, _, _ in problem.successors(node.state):
            if problem.is_goal(state):
                return Node(state, node)
            if state not in done:
                fringe = deque(other for other in fringe if other.state != state)
                fringe.appendleft(Node(state, node))
