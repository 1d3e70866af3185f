from exercises import Node


class Ring:
    def __init__(self, size):
        self.base = [None] * size
        self.front = self.rear = 0

    def enqueue(self, node):
        self.base[self.rear] = node
        self.rear = (self.rear + 1) % len(self.base)

    def dequeue(self):
        node = self.base[self.front]
        self.front = (self.front + 1) % len(self.base)
        return node


def bfs(problem, trace):
    root = Node(problem.start)
    if problem.is_goal(root.state):
        return root
    ring, closed, met = Ring(4096), [], {root.state}
    ring.enqueue(root)
    while ring.front != ring.rear:
        trace(ring, closed)
        closed.append(node := ring.dequeue())
        for state, _, _ in problem.successors(node.state):
            if state not in met:
                met.add(state)
                ring.enqueue(child := Node(state, node))
                if problem.is_goal(state):
                    return child
    return None
