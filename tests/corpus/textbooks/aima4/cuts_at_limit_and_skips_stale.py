from heapq import heappop, heappush
from itertools import count

from exercises import Node

failure, cutoff = Node("failure"), Node("cutoff")


def expand(problem, node):
    for state, action, cost in problem.successors(node.state):
        yield Node(state, node, node.g + cost, action)


def graph_search(problem, trace, f):
    node, ticket = Node(problem.start), count(0, -1)
    frontier, reached = [(f(node), next(ticket), node)], {node.state: node}
    while frontier:
        trace(frontier, reached)
        node = heappop(frontier)[-1]
        if reached[node.state] is not node:
            continue
        if problem.is_goal(node.state):
            return node
        for child in expand(problem, node):
            if child.state not in reached or child.g < reached[child.state].g:
                reached[child.state] = child
                heappush(frontier, (f(child), next(ticket), child))
    return failure


def ucs(problem, trace):
    return graph_search(problem, trace, lambda node: node.g)


def astar(problem, trace):
    return graph_search(problem, trace, lambda node: node.g + problem.heuristic(node.state))


def is_cycle(node):
    return node.state in node.path()[:-1]


def dfs(problem, trace, limit):
    frontier, result = [Node(problem.start)], failure
    while frontier:
        trace(frontier, [])
        node = frontier.pop()
        if problem.is_goal(node.state):
            return node
        if node.depth >= limit:
            result = cutoff
        elif not is_cycle(node):
            frontier.extend(expand(problem, node))
    return result


def ids(problem, trace):
    for depth in count():
        result = dfs(problem, trace, depth)
        if result != cutoff:
            return result


def greedy(problem, trace):
    return graph_search(problem, trace, lambda node: problem.heuristic(node.state))
