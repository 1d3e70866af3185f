from exercises import Node


def search(problem, trace, in_front):
    waiting, done = [Node(problem.start)], []
    while waiting:
        trace(waiting, done)
        node = waiting.pop(0)
        if problem.is_goal(node.state):
            return node
        done.append(node)
        known = {old.state for old in waiting + done}
        new = [Node(s, node) for s, _, _ in problem.successors(node.state) if s not in known]
        waiting = new + waiting if in_front else waiting + new


def bfs(problem, trace):
    return search(problem, trace, False)


def dfs_unlimited(problem, trace):
    return search(problem, trace, True)
