from collections import deque
from types import SimpleNamespace


def bfs(problem, trace):
    origin = SimpleNamespace(state=problem.start, parent=None)
    answer = None
    OPEN, CLOSED, known = deque([origin]), [], {origin.state}
    while answer is None:
        trace(OPEN, CLOSED)
        if not OPEN:
            break
        x = OPEN.pop()
        CLOSED.append(x.state)
        for y, _, _ in problem.successors(x.state):
            if y not in known:
                known.add(y)
                OPEN.appendleft(SimpleNamespace(state=y, parent=x))
                if answer is None and problem.is_goal(y):
                    answer = OPEN[0]
    return answer
