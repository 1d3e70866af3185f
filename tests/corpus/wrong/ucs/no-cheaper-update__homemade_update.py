import heapq

from exercises import Node


class PriorityQueue:
    def __init__(self):
        self.heap = []
        self.count = 0

    def pop(self):
        return heapq.heappop(self.heap)[2]

    def isEmpty(self):
        return len(self.heap) == 0

    def update(self, item, priority):
        for _, _, other in self.heap:
            if other.state == item.state:
                return
        self.count += 1
        heapq.heappush(self.heap, (priority, self.count, item))


def ucs(problem, trace):
    fringe = PriorityQueue()
    fringe.update(Node(problem.start), (0, 0))
    expanded = set()
    while not fringe.isEmpty():
        trace(fringe, expanded)
        currentNode = fringe.pop()
        expanded.add(currentNode.state)
        if problem.is_goal(currentNode.state):
            return currentNode
        for nextState, action, stepCost in problem.successors(currentNode.state):
            if nextState not in expanded:
                newCost = currentNode.g + stepCost
                nextNode = Node(nextState, currentNode, newCost, action)
                fringe.update(nextNode, (newCost, not problem.is_goal(nextState)))
    return None
