from exercises import Node


def bfs(problem, trace):
    level = [Node(problem.start)]
    if problem.is_goal(problem.start):
        return level[0]
    seen = {problem.start}
    while level:
        following = []
        for node in level:
            for state, _, _ in problem.successors(node.state):
                if state not in seen:
                    seen.add(state)
                    following.append(Node(state, node))
                    if problem.is_goal(state):
                        return following[-1]
        level = following
    return None
