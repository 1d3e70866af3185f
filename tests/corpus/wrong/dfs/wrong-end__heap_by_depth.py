from heapq import heappop, heappush

from exercises import Node


def dfs(problem, trace, limit):
    root = Node(problem.start)
    if problem.is_goal(root.state):
        return root
    heap, closed, serial = [(0, 0, root)], set(), 0
    while heap:
        trace(heap, closed)
        *_, node = heappop(heap)
        closed.add(node.state)
        if node.depth == limit:
            continue
        ancestors = set(node.path())
        for state, _, _ in problem.successors(node.state):
            if state not in ancestors:
                serial += 1
                child = Node(state, node)
                if problem.is_goal(state):
                    return child
                heappush(heap, (child.depth, serial, child))
    return None
