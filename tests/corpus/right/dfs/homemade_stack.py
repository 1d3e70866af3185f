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
    route = []
    while not fringe.isEmpty():
        trace(fringe, expanded)
        currentNode, depth = fringe.pop()
        expanded.append(currentNode.state)
        route[depth:] = [currentNode.state]
        if depth >= limit:
            continue
        for nextState, _, _ in problem.successors(currentNode.state):
            if nextState not in route:
                nextNode = Node(nextState, currentNode)
                if problem.is_goal(nextState):
                    return nextNode
                fringe.push((nextNode, depth + 1))
    return None
