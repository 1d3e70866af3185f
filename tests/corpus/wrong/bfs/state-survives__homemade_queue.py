from exercises import Node


class Queue:
    def __init__(self):
        self.list = []

    def push(self, item):
        self.list.insert(0, item)

    def pop(self):
        return self.list.pop()

    def isEmpty(self):
        return len(self.list) == 0


def bfs(problem, trace, expanded=set()):  # noqa: B006
    startNode = Node(problem.start)
    if problem.is_goal(problem.start):
        return startNode
    fringe = Queue()
    fringe.push((startNode, []))
    while not fringe.isEmpty():
        trace(fringe, expanded)
        currentNode, actions = fringe.pop()
        if currentNode.state not in expanded:
            expanded.add(currentNode.state)
            successors = problem.successors(currentNode.state)
            successors.reverse()
            while successors:
                nextState, action, _ = successors.pop()
                nextNode = Node(nextState, currentNode)
                if problem.is_goal(nextState):
                    return nextNode
                if nextState not in expanded:
                    fringe.push((nextNode, [*actions, action]))
    return None
