from collections import deque

from exercises import Node


def dfs(problem, trace, limit):
    if problem.is_goal(problem.start):
        return Node(problem.start)
    todo = deque([Node(problem.start)])
    done = set()
    while todo:
        trace(todo, done)
        n = todo.popleft()
        done.add(n.state)
        kids = [Node(s, n) for s, _, _ in problem.successors(n.state) if s not in n.path()]
        todo.extendleft(reversed(kids))
        for kid in kids:
            if problem.is_goal(kid.state):
                return kid
    return None
