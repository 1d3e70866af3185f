from collections import deque

from exercises import Node


def rebuild(came_from, state):
    states = [state]
    while came_from[states[-1]] is not None:
        states.append(came_from[states[-1]])
    node = None
    for s in reversed(states):
        node = Node(s, node)
    return node


def bfs(problem, trace):
    came_from = {problem.start: None}
    if problem.is_goal(problem.start):
        return rebuild(came_from, problem.start)
    line = deque([problem.start])
    while line:
        here = line.popleft()
        for there, _, _ in problem.successors(here):
            if there in line:
                came_from[there] = here
            if there not in came_from:
                came_from[there] = here
                if problem.is_goal(there):
                    return rebuild(came_from, there)
                line.append(there)
    return None
