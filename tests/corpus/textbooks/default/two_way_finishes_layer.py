from exercises import Node


def chain(states):
    node = None
    for state in states:
        node = Node(state, node)
    return node


def bidirectional_bfs(problem, trace):
    ahead, behind = {problem.start: [problem.start]}, {goal: [goal] for goal in problem.goals}
    front, back, is_backward = list(ahead), list(behind), True
    while not (common := ahead.keys() & behind.keys()):
        if not front or not back:
            return None
        layer = []
        for state in reversed(back if is_backward else front):
            if is_backward:
                for source, _, _ in problem.predecessors(state):
                    if source not in behind:
                        behind[source] = [source, *behind[state]]
                        layer.append(source)
            else:
                for target, _, _ in problem.successors(state):
                    if target not in ahead:
                        ahead[target] = [*ahead[state], target]
                        layer.append(target)
        front, back = (front, layer) if is_backward else (layer, back)
        is_backward = not is_backward
    state = max(common)
    return chain(ahead[state] + behind[state][1:])
