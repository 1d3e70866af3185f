from collections import deque

from exercises import Node


def dfs(problem, trace, limit):
    todo = deque([Node(problem.start)])
    done = set()
    while todo:
        trace(todo, done)
        n = todo.popleft()
        done.add(n.state)
        if n.depth >= limit:
            continue
        kids = [Node(s, n) for s, _, _ in problem.successors(n.state) if s not in n.path()]
        todo.extendleft(reversed(kids))
        for kid in kids:
            if problem.is_goal(kid.state):
                return kid
    return None
