from bisect import insort

from exercises import Node


class Line:
    def __init__(self, rank):
        self.rank = rank
        self.items = []
        self.head = 0

    def put(self, node):
        insort(self.items, node, lo=self.head, key=self.rank)

    def get(self):
        self.head += 1
        return self.items[self.head - 1]


def ucs(problem, trace):
    line, closed = Line(lambda node: (node.g, not problem.is_goal(node.state))), set()
    line.put(Node(problem.start))
    while line.head < len(line.items):
        trace(line, closed)
        node = line.get()
        if node.state in closed:
            continue
        closed.add(node.state)
        if problem.is_goal(node.state):
            return node
        for state, _, cost in problem.successors(node.state):
            line.put(Node(state, node, node.g + cost))
    return None
