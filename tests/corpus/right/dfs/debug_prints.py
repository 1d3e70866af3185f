from exercises import Node


def dfs(problem, trace, limit):
    print("limit is", limit, "start is goal:", problem.is_goal(problem.start))
    OPEN = [Node(problem.start)]
    CLOSED = []
    if problem.is_goal(problem.start):
        return OPEN[0]
    while OPEN:
        trace(OPEN, CLOSED)
        CLOSED.append(OPEN[0])
        del OPEN[0]
        x = CLOSED[-1]
        if x.depth + 1 > limit:
            continue
        if len(CLOSED) < 20:
            print(x, problem.is_goal(x.state), len(problem.successors(x.state)), "successors")
        for y in problem.successors(x.state):
            if x.path().count(y[0]) == 0:
                OPEN.insert(0, Node(y[0], x))
        goals = [y for y in OPEN if problem.is_goal(y.state)]
        if goals:
            print("found", goals[0].path())
            return goals[0]
    return None
