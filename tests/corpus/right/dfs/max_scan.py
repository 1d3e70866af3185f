from exercises import Node, Problem, Trace


def dfs(problem: Problem, trace: Trace, limit: int) -> Node | None:
    waiting = [Node(problem.start)]
    taken: list[Node] = []
    found = waiting[0] if problem.is_goal(problem.start) else None
    while found is None:
        trace(waiting, taken)
        if not waiting:
            break
        node = max(waiting, key=lambda n: n.depth)
        waiting.remove(node)
        taken.append(node)
        if node.depth < limit:
            for state, action, _ in problem.successors(node.state):
                if state not in node.path():
                    waiting.append(Node(state, node, action=action))
                    if problem.is_goal(state):
                        found = waiting[-1]
    return found
