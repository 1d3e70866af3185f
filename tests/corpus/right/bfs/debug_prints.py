from collections import deque

from exercises import Node

DEBUG = True


def bfs(problem, trace):
    print("Start:", problem.start, "goal?", problem.is_goal(problem.start))
    if problem.is_goal(problem.start):
        return Node(problem.start)
    todo = deque([Node(problem.start)])
    closed = set()
    while todo:
        trace(todo, closed)
        n = todo.popleft()
        if n.state not in closed:
            closed.add(n.state)
            kids = [Node(s, n) for s, _, _ in problem.successors(n.state) if s not in closed]
            if DEBUG and len(closed) < 20:
                print(n.state, problem.is_goal(n.state), "->", problem.successors(n.state))
            todo += kids
            if any(problem.is_goal(k.state) for k in kids):
                return next(k for k in kids if problem.is_goal(k.state))
    print("no path")
    return None
