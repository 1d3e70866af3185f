from exercises import Node


class Stack:
    def __init__(self):
        self.data = []
        self.top = -1

    def push(self, node):
        self.top += 1
        self.data[self.top : self.top + 1] = [node]

    def pop(self):
        self.top -= 1
        return self.data[self.top + 1]


def dfs(problem, trace, limit):
    root = Node(problem.start)
    if problem.is_goal(root.state):
        return root
    stack, closed = Stack(), []
    stack.push(root)
    while stack.top >= 0:
        trace(stack, closed)
        closed.append(node := stack.pop())
        if node.depth < limit:
            above = node.path()
            states = [s for s, _, _ in problem.successors(node.state) if s not in above]
            for state in states:
                if problem.is_goal(state):
                    return Node(state, node)
            for state in reversed(states):
                stack.push(Node(state, node))
    return None
