from exercises import Node, Problem, Trace


def bfs(problem: Problem, trace: Trace) -> Node | None:
    waiting = {problem.start: Node(problem.start)}
    done = {}
    if problem.is_goal(problem.start):
        return waiting[problem.start]
    while waiting:
        trace(waiting, done)
        key = next(iter(waiting))
        node = done[key] = waiting.pop(key)
        for state, action, _ in problem.successors(key):
            if state not in done:
                waiting[state] = Node(state, node, action=action)
                if problem.is_goal(state):
                    return waiting[state]
    return None
