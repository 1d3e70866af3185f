from exercises import Node


def greedy(problem, trace):
    waiting, done = [Node(problem.start)], set()
    while waiting:
        trace(waiting, done)
        waiting.sort(key=lambda node: -problem.heuristic(node.state))
        node = waiting.pop()
        if node.state in done:
            continue
        done.add(node.state)
        if problem.is_goal(node.state):
            return node
        waiting += [Node(state, node) for state, _, _ in problem.successors(node.state)]
