from collections import OrderedDict


class Vertex:
    __slots__ = ("parent", "state")

    def __init__(self, state, parent):
        self.state, self.parent = state, parent

    def __eq__(self, other):
        return isinstance(other, Vertex) and self.state == other.state

    def __hash__(self):
        return hash(self.state)


class Solver:
    def __init__(self, problem):
        self.problem = problem
        self.open = OrderedDict()
        self.closed = set()

    def offer(self, v):
        if v in self.closed or v.state in self.open:
            return False
        self.open[v.state] = v
        return self.problem.is_goal(v.state)

    def run(self, trace):
        v = Vertex(self.problem.start, None)
        if self.offer(v):
            return v
        while self.open:
            trace(self.open.values(), self.closed)
            _, v = self.open.popitem()
            self.closed.add(v)
            for s, _, _ in self.problem.successors(v.state):
                w = Vertex(s, v)
                if self.offer(w):
                    return w
        return None


def bfs(problem, trace):
    return Solver(problem).run(trace)


if __name__ == "__main__":
    input("Press Enter to run the demo")
    print("use grade run")
