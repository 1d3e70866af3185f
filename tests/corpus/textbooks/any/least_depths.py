from itertools import count

from exercises import Node


def search(problem, limit):
    stack, depths, was_cut = [Node(problem.start)], {problem.start: 0}, False
    while stack:
        node = stack.pop()
        if problem.is_goal(node.state):
            return node, was_cut
        if node.depth == limit:
            was_cut = True
            continue
        for state, _, _ in problem.successors(node.state):
            if node.depth + 1 < depths.get(state, limit + 1):
                depths[state] = node.depth + 1
                stack.append(Node(state, node))
    return None, was_cut


def dfs(problem, trace, limit):
    return search(problem, limit)[0]


def ids(problem, trace):
    for limit in count(1):
        found, was_cut = search(problem, limit)
        if found or not was_cut:
            return found
