from heapq import heappop, heappush
from itertools import count

from exercises import Node


def graph_search(problem, trace, f):
    node, ticket = Node(problem.start), count()
    heap, best = [(f(node), next(ticket), node)], {node.state: 0}
    while heap:
        trace(heap, best)
        node = heappop(heap)[-1]
        if problem.is_goal(node.state):
            return node
        if node.g > best[node.state]:
            continue
        for state, _, cost in problem.successors(node.state):
            child = Node(state, node, node.g + cost)
            if child.g < best.setdefault(state, float("inf")):
                best[state] = child.g
                heappush(heap, (f(child), next(ticket), child))


def ucs(problem, trace):
    return graph_search(problem, trace, lambda node: node.g)


def astar(problem, trace):
    return graph_search(problem, trace, lambda node: node.g + problem.heuristic(node.state))


def greedy(problem, trace):
    return graph_search(problem, trace, lambda node: problem.heuristic(node.state))
