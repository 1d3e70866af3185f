from heapq import heappop, heappush

from exercises import Node


def chain(states):
    node = None
    for state in states:
        node = Node(state, node)
    return node


def bidirectional_ucs(problem, trace):
    if problem.is_goal(problem.start):
        return Node(problem.start)
    heap = [(0, 0, [problem.start]), *((0, 1, [goal]) for goal in problem.goals)]
    known = [{problem.start: (0, [problem.start])}, {goal: (0, [goal]) for goal in problem.goals}]
    closed = [set(), set()]
    while heap:
        g, half, path = heappop(heap)
        if path[-1] in closed[half]:
            continue
        if path[-1] in closed[1 - half]:
            break
        closed[half].add(path[-1])
        for state, _, cost in (problem.predecessors if half else problem.successors)(path[-1]):
            heappush(heap, (g + cost, half, [*path, state]))
            if state not in known[half] or g + cost < known[half][state][0]:
                known[half][state] = g + cost, [*path, state]
    ahead, behind = known
    if common := sorted(ahead.keys() & behind.keys()):
        state = min(common, key=lambda state: ahead[state][0] + behind[state][0])
        return chain(ahead[state][1] + behind[state][1][-2::-1])
