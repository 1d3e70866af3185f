import heapq
from dataclasses import dataclass, field

from exercises import Node


@dataclass(order=True)
class Prioritized:
    cost: float
    ordinary: bool
    node: Node = field(compare=False)


def ucs(problem, trace):
    heap = [Prioritized(0, True, Node(problem.start))]
    closed = {}
    while heap:
        node = heapq.heappop(heap).node
        if problem.is_goal(node.state):
            return node
        if node in closed.values():
            continue
        closed[node.state] = node
        moves = problem.successors(node.state)
        for state, action, cost in moves:
            child = Node(state, node, node.g + cost, action)
            heapq.heappush(heap, Prioritized(child.g, not problem.is_goal(state), child))
    return None


if __name__ == "__main__":
    print("Start city:", input())
