"""Bidirectional breadth-first search."""

from exercises import Node, Trace, TwoWayProblem


def bidirectional_bfs(problem: TwoWayProblem, trace: Trace) -> Node | None:
    if problem.is_goal(problem.start):  # step 1
        return Node(problem.start)
    forward = {problem.start: Node(problem.start)}
    backward = {goal: Node(goal) for goal in problem.goals}
    reached, moves = (forward, backward), (problem.successors, problem.predecessors)
    layers, half = [list(forward.values()), list(backward.values())], 0
    while all(layers):  # step 2
        layer, layers[half] = layers[half], []
        for node in layer:
            for state, _action, _cost in moves[half](node.state):  # step 3
                if state not in reached[half]:
                    reached[half][state] = Node(state, node)
                    layers[half].append(reached[half][state])
                    if state in reached[1 - half]:  # step 4
                        return joined(forward[state], backward[state])
        half = 1 - half
    return None


def joined(ahead: Node, behind: Node) -> Node:
    for state in behind.path()[-2::-1]:
        ahead = Node(state, ahead)
    return ahead
