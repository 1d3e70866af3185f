from exercises import Node


class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop()

    def isEmpty(self):
        return len(self.items) == 0


def dfs(problem, trace, limit):
    startNode = Node(problem.start)
    if problem.is_goal(problem.start):
        return startNode
    fringe = Stack()
    fringe.push((startNode, 0))
    expanded = []
    pushed = [problem.start]
    while not fringe.isEmpty():
        currentNode, depth = fringe.pop()
        expanded.append(currentNode.state)
        if depth >= limit:
            continue
        for nextState, _, _ in problem.successors(currentNode.state):
            if nextState not in pushed:
                nextNode = Node(nextState, currentNode)
                pushed.append(nextState)
                if problem.is_goal(nextState):
                    return nextNode
                fringe.push((nextNode, depth + 1))
    return None
