from itertools import count

from exercises import Node


def ids(problem, trace):
    if problem.is_goal(problem.start):
        return Node(problem.start)
    for limit in count():
        stack, taken, was_cut = [Node(problem.start)], [], False
        while stack:
            trace(stack, taken)
            node = stack.pop()
            taken.append(node)
            if node.depth >= limit:
                was_cut = True
            elif node.state not in node.path()[:-1]:
                for state, _, _ in problem.successors(node.state):
                    stack.append(Node(state, node))
                    if problem.is_goal(state):
                        return stack[-1]
        if not was_cut:
            return None
