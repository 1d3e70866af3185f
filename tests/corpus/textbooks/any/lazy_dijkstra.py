from heapq import heappop, heappush

from exercises import Node


def search(problem, trace, h):
    heap, best, done = [(0, problem.start)], {problem.start: Node(problem.start)}, set()
    while heap:
        trace([best[state] for _, state in heap], done)
        node = best[heappop(heap)[1]]
        done.add(node.state)
        if problem.is_goal(node.state):
            return node
        for state, _, cost in problem.successors(node.state):
            if state not in best or node.g + cost < best[state].g:
                best[state] = Node(state, node, node.g + cost)
                heappush(heap, (node.g + cost + h(state), state))


def ucs(problem, trace):
    return search(problem, trace, lambda state: 0)


def astar(problem, trace):
    return search(problem, trace, problem.heuristic)
