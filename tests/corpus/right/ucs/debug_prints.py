from exercises import Node


def ucs(problem, trace):
    OPEN = [Node(problem.start)]
    CLOSED = []
    while OPEN:
        trace(OPEN, CLOSED)
        k = 0
        for i in range(len(OPEN)):
            if OPEN[i].g < OPEN[k].g or (OPEN[i].g == OPEN[k].g and problem.is_goal(OPEN[i].state)):
                k = i
        x = OPEN.pop(k)
        CLOSED.append(x.state)
        if problem.is_goal(x.state):
            print("found", x.path(), "cost", x.g)
            return x
        if len(CLOSED) < 20:
            print("expanding", x, problem.is_goal(x.state), problem.successors(x.state))
        for y in problem.successors(x.state):
            same = [i for i in range(len(OPEN)) if OPEN[i].state == y[0]]
            new = Node(y[0], x, x.g + y[2])
            if same:
                if new.g < OPEN[same[0]].g:
                    OPEN[same[0]] = new
            elif y[0] not in CLOSED:
                OPEN.append(new)
    print("failure")
    return None
