from exercises import Node


def greedy(problem, trace):
    waiting, done = {problem.start: Node(problem.start)}, set()
    while waiting:
        trace(waiting, done)
        node = waiting.pop(min(waiting, key=problem.heuristic))
        if problem.is_goal(node.state):
            return node
        done.add(node.state)
        for state, _, _ in problem.successors(node.state):
            if state not in done:
                waiting[state] = Node(state, node)
